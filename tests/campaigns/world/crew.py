"""The crew's part of the world."""

from campaigns.actions import campaigns
from campaigns.actions.crew import clocks, counters, crews, debts, fortunes, friction_table
from campaigns.models import Boon, Clock, Counter, OwnOperation
from rules.models import CrewRuleset
from tests.campaigns.helpers import action, run_score

PLAYER_ROUTES = """
    party crew downtime score-roll member stress score-harm write-down member-count name-boon
    own-roll load flashback
"""


def furnish(table):
    """In Downtime after a critical. Returns the ids that routes take."""
    table.act(campaigns.configure, crew_ruleset=CrewRuleset.objects.get())
    table.act(crews.found, "The Heron", tier=2, entropy=1)
    table.act(clocks.add, name="Refit", segments=8)
    run_score(table, "catastrophic", illegal="on", unsafe="on")
    table.act(counters.add, name="Load", each=True)
    table.act(debts.add, name="The bank", amount=3)
    load = Counter.objects.get(campaign=table.pk)
    table.act(counters.adjust, load.pk, 1, table.character("Isolde").pk)
    table.act(fortunes.resist, table.character("Isolde").pk, 0, faces=(4, 4))
    table.do("reduce", **action(table, "Isolde", bonus=2, faces="66"))
    table.act(friction_table.copy)
    return {
        "counter_id": load.pk,
        "operation_id": OwnOperation.objects.filter(campaign=table.pk).first().pk,
        "pick": f"action-{table.character('Isolde').pk}-0",
        "clock_id": Clock.objects.get(campaign=table.pk).pk,
        "boon_id": Boon.objects.get(campaign=table.pk).pk,
        "crew_id": table.campaign.crew_id,
        "kind": "reduce",
    }


def good_values(world):
    """For the fields of its forms that have no default."""
    return action(world.table, "Isolde") | {"operation": world.ids["operation_id"]}
