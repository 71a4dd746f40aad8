"""The stash used to travel with the party, beasts could hold coins, and oil burned by itself."""

from typing import Any

from django.db import migrations
from django.db.models import F


def place_things(apps: Any, schema_editor: Any) -> None:
    items = apps.get_model("campaigns", "Item")._base_manager
    afield = items.exclude(campaign__expedition=None).exclude(campaign__ruleset=None)
    # Those that someone holds too, since an undo can set them down again.
    afield.update(spot="ground")
    afield.filter(heavy=True).update(spot="hauled")
    for model in ("Item", "Ware"):
        rows = apps.get_model("campaigns", model)._base_manager
        rows.filter(name__iexact="lantern").update(light_part="lamp")
        rows.filter(name__iexact="lamp oil").update(light_part="fuel")
    # Restock offered the last of each name that was used up, unless its carrier had another.
    latest = {}
    for item in (
        items.filter(kind="consumable").order_by("-archived", "id").select_related("container")
    ):
        latest[(item.container or item).character_id, item.name.casefold()] = item
    for item in latest.values():
        if item.archived and not item.uses:
            items.filter(pk=item.pk).update(to_restock=True)


def empty_saddlebags(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager
    beasts = apps.get_model("campaigns", "Character")._base_manager.filter(role="beast")
    for beast in beasts.exclude(coins=0):
        campaigns.filter(pk=beast.campaign_id).update(purse=F("purse") + beast.coins)
    beasts.update(coins=0)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0016_carrying")]
    operations = [
        migrations.RunPython(place_things, migrations.RunPython.noop),
        migrations.RunPython(empty_saddlebags, migrations.RunPython.noop),
    ]
