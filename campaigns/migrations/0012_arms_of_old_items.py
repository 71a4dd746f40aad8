"""In version 1.0 a sword was only a name. This gives it the die of the gear list's sword."""

from typing import Any

from django.db import migrations
from django.utils.text import slugify

ARMS: dict[str, dict[str, Any]] = {
    "plate armor": {"armor": 3},
    "mail shirt": {"armor": 2},
    "leather coat": {"armor": 1},
    "helmet": {"armor": 1},
    "shield": {"armor": 1},
    "knife": {"damage": "d6"},
    "sword": {"damage": "d8"},
    "hand axe": {"damage": "d6"},
    "warhammer": {"damage": "d8"},
    "staff": {"damage": "d6"},
    "spear": {"damage": "d8"},
    "greatsword": {"damage": "d10"},
    "sling": {"damage": "d4"},
    "short bow": {"damage": "d6"},
    "crossbow": {"damage": "d8"},
}


def arm(apps: Any, schema_editor: Any) -> None:
    shipped = apps.get_model("rules", "Shipped").objects.filter(model="Gear")
    gear = apps.get_model("rules", "Gear").objects
    plain = apps.get_model("campaigns", "Item").objects.filter(kind="equipment", damage="", armor=0)
    for name, traits in ARMS.items():
        # An admin may have renamed it.
        listed = gear.filter(pk__in=shipped.filter(key=slugify(name)).values("row_id"))
        for called in (name, *listed.values_list("name", flat=True)):
            plain.filter(name__iexact=called).update(**traits)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_procedures"), ("rules", "0006_first_shipped")]

    operations = [migrations.RunPython(arm, migrations.RunPython.noop)]
