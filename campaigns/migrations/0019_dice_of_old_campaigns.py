"""Whether dice were typed was not recorded, so any campaign that has rolled keeps the field."""

from typing import Any

from django.db import migrations


def keep_typed_dice(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager
    paths = {
        "PoolRoll": "entry__campaign",
        "ScoreRoll": "entry__campaign",
        "DowntimeAction": "entry__campaign",
        "FrictionRoll": "campaign",
        "Encounter": "campaign",
    }
    for model, path in paths.items():
        rolled = apps.get_model("campaigns", model)._base_manager.values(path)
        campaigns.filter(pk__in=rolled).update(types_dice=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0018_own_dice")]
    operations = [migrations.RunPython(keep_typed_dice, migrations.RunPython.noop)]
