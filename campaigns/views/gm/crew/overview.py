"""The crew's page and ledger, and what is done to a crew outside the cycle."""

from itertools import accumulate
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import CampaignRequest
from campaigns.actions import crews
from campaigns.forms import crew as forms
from campaigns.forms.downtime import PlanForm, ReduceForm
from campaigns.forms.journal import PageForm
from campaigns.models import Crew, Event
from campaigns.presenters import charts, dice, forecast, player
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, ask, go, posted, url
from rules.engine import crew as engine
from rules.engine import odds
from rules.engine.crew import Phase
from rules.engine.errors import Refusal
from rules.models import Operation

CHART_LINES = 120


def in_play(request: CampaignRequest) -> Crew:
    if request.campaign.crew is None:
        raise Refusal("This campaign has no crew yet.")
    return request.campaign.crew


def show(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    if not campaign.has_crew:
        return go(request, url(request, "home"))
    table, crew = player.tabletop(campaign), campaign.crew
    if not (crew and table.crew):
        return page(request, "gm/no_crew.html", "crew")
    roll = crew.roll
    return page(
        request,
        "gm/crew.html",
        "crew",
        crew=crew,
        now=table.crew,
        table=table,
        roll=roll,
        roll_dice=dice.action_groups(roll.pool, roll.faces) if roll else (),
        operations=Operation.objects.all(),
        clocks=crew.clocks.filter(archived=False),
        boons=crew.boons.filter(archived=False).select_related("character"),
        ledger=crew.ledger.filter(entry__standing=True).order_by("-id")[:6],
        vent=engine.vented(crew.as_value(), campaign.crew_rules),
        **(_downtime(request, crew, table) if crew.phase == Phase.DOWNTIME else {}),
    )


def _downtime(request: CampaignRequest, crew: Crew, table: player.Tabletop) -> dict[str, Any]:
    rules, plan = request.campaign.crew_rules, PlanForm(request.GET, table)
    context: dict[str, Any] = {"ending": forecast.ending(crew.as_value(), rules), "plan": plan}
    if plan.is_valid():
        context["forecast"] = forecast.forecast(crew.as_value(), rules, plan.cleaned_data["plan"])
    if table.party_cards:
        context["form"] = form = ReduceForm(None, table, request.GET)
        context["this_roll"] = odds.downtime_plan(crew.friction, crew.tier, [form.pool])
    if table.crew and table.crew.result:
        context["events"] = Event.objects.filter(entry=table.crew.result.entry_id)
    return context


def ledger(request: CampaignRequest, crew_id: int) -> HttpResponse:
    every = Crew.objects.filter(campaign=request.campaign, archived=False)
    crew = get_object_or_404(every, pk=crew_id)
    standing = crew.ledger.filter(entry__standing=True)
    lines, older = PageForm(request.GET).page(standing, 50)
    context = {"lines": lines, "older": older, "query": request.GET, "chart": _chart(crew)}
    return page(request, "gm/ledger.html", "crew", crew=crew, crews=every, **context)


def _chart(crew: Crew) -> charts.Chart:
    lines = list(
        crew.ledger.filter(entry__standing=True).values_list("cycle", "friction", "entropy")
    )
    cycles, friction, entropy = zip(*lines or [(0, 0, 0)], strict=True)
    tracks = {
        "Friction": list(accumulate(friction))[-CHART_LINES:],
        "Entropy": list(accumulate(entropy))[-CHART_LINES:],
    }
    return charts.line_chart("Friction and Entropy", "Score", cycles[-CHART_LINES:], tracks)


def found(request: CampaignRequest) -> HttpResponse:
    return ask(
        request, Prompt("Found a crew", "Found it"), forms.FoundForm(posted(request)), crews.found
    )


def correct(request: CampaignRequest) -> HttpResponse:
    form = forms.CorrectForm(posted(request), instance=in_play(request))
    return ask(request, Prompt("Correct the crew"), form, crews.correct)


def restructure(request: CampaignRequest) -> HttpResponse:
    form = forms.RestructureForm(posted(request))
    return ask(request, Prompt("Restructure", "Restructure"), form, crews.restructure)


def relocate(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Relocate", "Relocate", "A fresh start somewhere else: Entropy goes to 0.")
    return ask(request, prompt, forms.RelocateForm(posted(request)), crews.relocate)


def burn_out(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt(
        "Burn out", "Burn out", "The crew stays readable, and a new one can be founded."
    )
    return ask(request, prompt, forms.BurnOutForm(posted(request)), crews.burn_out)
