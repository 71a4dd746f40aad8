"""The GM's own library, in the world."""

from campaigns.models import Pin
from rules import library_undo
from rules.models import Creature, Environment, GrindOrder, LastChange, Table


def furnish(table):
    """Returns the ids that routes take."""
    own = {"name": "Moor", "owner": table.campaign.owner}
    omens = Table.objects.create(dice="1d2", **own)
    omens.rows.create(low=1, high=2, text="A crow")
    pin = Pin.objects.create(campaign=table.campaign, table=omens)
    library_undo.remember(omens)
    return {
        "pin_id": pin.pk,
        "change_id": LastChange.objects.get(owner=own["owner"]).pk,
        "creature_id": Creature.objects.create(**own).pk,
        "table_id": omens.pk,
        "environment_id": Environment.objects.create(**own).pk,
        "order_id": GrindOrder.objects.create(conditions="Cold", **own).pk,
    }


def good_values(world):
    """For the fields of its forms that have no default."""
    return {"use": "new events"}
