"""The crew's part of the world."""

from campaigns.actions import campaigns, clocks, crews
from campaigns.models import Boon, Clock
from rules.models import CrewRuleset
from tests.campaigns.helpers import action, run_score

PLAYER_ROUTES = "crew downtime"


def furnish(table):
    """In Downtime after a critical. Returns the ids that routes take."""
    table.act(campaigns.configure, crew_ruleset=CrewRuleset.objects.get())
    table.act(crews.found, "The Heron", tier=2, entropy=1)
    table.act(clocks.add, name="Refit", segments=8)
    run_score(table, "catastrophic", illegal="on", unsafe="on")
    table.do("reduce", **action(table, "Tam", bonus=2, faces="66"))
    return {
        "clock_id": Clock.objects.get(campaign=table.pk).pk,
        "boon_id": Boon.objects.get(campaign=table.pk).pk,
        "crew_id": table.campaign.crew_id,
        "kind": "reduce",
    }


def good_values(world):
    """For the fields of its forms that have no default."""
    return action(world.table, "Isolde")
