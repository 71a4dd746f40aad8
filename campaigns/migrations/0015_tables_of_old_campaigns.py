"""A campaign rolled its owner's oldest table of each of these names. Now it points to that one."""

from typing import Any

from django.db import migrations

NAMES = {
    "reaction_table": "Reaction",
    "names_table": "Character names",
    "weapons_table": "Starting weapons",
    "saves_table": "Starting saves",
    "guard_table": "Starting Guard",
}


def point_to_tables(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager
    tables = apps.get_model("rules", "Table")._base_manager.exclude(owner=None)
    for field, name in NAMES.items():
        for table in tables.filter(name__iexact=name).order_by("-id"):
            campaigns.filter(owner=table.owner_id).update(**{field: table})


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0014_played_tables")]
    operations = [migrations.RunPython(point_to_tables, migrations.RunPython.noop)]
