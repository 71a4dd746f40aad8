"""The crew's part of the Rules tab."""

from typing import Any

from campaigns.access import CampaignRequest
from campaigns.forms.crew.odds import RoutineForm, SpanForm
from campaigns.presenters import charts
from campaigns.presenters.crew import forecast
from rules.engine import odds
from rules.engine.odds.scores import collapse_within

_SIDES = ("These rules", "Against these")


def figures(request: CampaignRequest) -> dict[str, Any]:
    rolls = [(dice, odds.friction_roll(dice)) for dice in range(13)]
    return {"friction_rolls": rolls, "collapse": _collapse(request)}


def _collapse(request: CampaignRequest) -> dict[str, Any]:
    crew, rules = request.campaign.crew, request.campaign.crew_rules
    tier = crew.tier if crew else 0
    span = SpanForm(request.GET, "crew", cycles=10, entropy=0)
    usual = {"tier": tier, "plan": "2 2", "early": rules.remainder_clears_early}
    usual |= {"burns": False, "penalty": False}
    forms = [
        RoutineForm(request.GET, prefix, friction=tier + more, **usual)
        for prefix, more in (("crew-a", 3), ("crew-b", 4))
    ]
    plans = [
        forecast.describe(each.cleaned_data["plan"]) if each.is_valid() else "" for each in forms
    ]
    shown: dict[str, Any] = {"span": span, "at": rules.collapse_at}
    shown["sides"] = list(zip(_SIDES, forms, plans, strict=True))
    if span.is_valid() and all(plans):
        chances = [collapse_within(each.routine(rules), **span.cleaned_data) for each in forms]
        cycles = range(1, span.cleaned_data["cycles"] + 1)
        lines = {
            name: [100 * float(p) for p in each] for name, each in zip(_SIDES, chances, strict=True)
        }
        title = f"The chance of Entropy {rules.collapse_at}"
        shown["chart"] = charts.line_chart(title, "Cycles", cycles, lines, "%")
        shown["rows"] = list(zip(cycles, *chances, strict=True))
    return shown
