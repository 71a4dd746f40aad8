"""The crew's page and ledger, and what is done to a crew outside the cycle."""

from contextlib import suppress
from itertools import accumulate
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.actions.crew import crews
from campaigns.forms.crew import cycle as forms
from campaigns.forms.crew.downtime import PlanForm, ReduceForm
from campaigns.forms.journal import PageForm
from campaigns.models import Campaign, Crew, FrictionRoll, LedgerLine
from campaigns.models.scores import operations
from campaigns.presenters import charts, dice, player
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.crew import forecast
from campaigns.presenters.crew.factions import gm_dealings
from campaigns.presenters.crew.projects import projects
from campaigns.presenters.crew.scores import Scene, gm_scene
from campaigns.presenters.world import pages
from campaigns.views.crew.scores import roll_form, roll_in_place
from campaigns.views.gm.feed import feed_context
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, form_dialog, go, posted, url
from rules.engine import odds
from rules.engine.crew import cycle as engine
from rules.engine.crew.cycle import Phase
from rules.engine.crew.event_effects import terms_in
from rules.engine.crew.score import STATED_EFFECTS, Position
from rules.engine.errors import Refusal

CHART_LINES = 120


@cached_by(revision)
def _latest_lines(campaign: Campaign) -> list[LedgerLine]:
    lines = LedgerLine.objects.filter(crew=campaign.crew_id or 0, entry__standing=True)
    return list(lines.order_by("-id")[:6])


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
        return page(request, "gm/no_crew.html", "crew", table=table)
    roll, scene = crew.roll, gm_scene(campaign)
    clocks, boons = projects(campaign)
    return page(
        request,
        "gm/crew/play.html" if table.crew.leads else "gm/crew.html",
        "crew",
        crew=crew,
        now=table.crew,
        table=table,
        roll=roll,
        roll_dice=dice.action_groups(roll.pool, roll.faces) if roll else (),
        **(_columns(campaign, roll) if roll else {}),
        terms=terms_in(roll.text, roll.effect) if roll else (),
        clocks=[each for each in clocks if not (scene and each.for_score)],
        score_clocks=[each for each in clocks if each.for_score],
        boons=boons,
        dealings=gm_dealings(campaign),
        ledger=_latest_lines(campaign),
        vent=engine.vented(crew.as_value(), campaign.crew_rules),
        **feed_context(campaign),
        **(_score(request, scene) if scene else {}),
        **(_downtime(request, crew, table) if crew.phase == Phase.DOWNTIME else {}),
    )


def _columns(campaign: Campaign, roll: FrictionRoll) -> dict[str, Any]:
    columns = list(operations(campaign))
    is_stale = bool(roll.cell) and not any(map(roll.is_read_from, columns))
    person = roll.person if roll.person and not roll.person.archived else None
    has_ties = bool(roll.tie) and any(each.tie for each in pages.every(campaign))
    return {"operations": columns, "is_stale": is_stale, "person": person, "has_ties": has_ties}


@require_POST
def roll(request: CampaignRequest, pick: str) -> HttpResponse:
    return roll_in_place(request, pick, show)


def _score(request: CampaignRequest, scene: Scene) -> dict[str, Any]:
    stakes = ("position", (*Position,), scene.position), ("effect", STATED_EFFECTS, scene.effect)
    context: dict[str, Any] = {"scene": scene, "stakes": stakes}
    if scene.in_score and (pick := request.GET.get("pick")):
        # Whoever was picked may have left since.
        with suppress(Http404, Refusal):
            context |= {"roll_form": roll_form(request, pick, None), "pick": pick}
    return context


def _downtime(request: CampaignRequest, crew: Crew, table: player.Tabletop) -> dict[str, Any]:
    rules, plan = request.campaign.crew_rules, PlanForm(request.GET, table)
    context: dict[str, Any] = {"ending": forecast.ending(crew.as_value(), rules), "plan": plan}
    if plan.is_valid():
        context["forecast"] = forecast.forecast(crew.as_value(), rules, plan.cleaned_data["plan"])
    if table.party_cards:
        context["form"] = form = ReduceForm(
            None, table, request.GET, dealings=gm_dealings(request.campaign)
        )
        context["this_roll"] = odds.downtime_plan(crew.friction, crew.tier, [form.pool])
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
    form = forms.NewCrewForm(posted(request), request.campaign)
    return form_dialog(request, Prompt("Found a crew", "Found it"), form, crews.found)


def options(request: CampaignRequest) -> HttpResponse:
    form = forms.OptionsForm(posted(request), instance=in_play(request))
    return form_dialog(
        request,
        Prompt("The crew’s options", template="gm/crew/options.html"),
        form,
        crews.configure,
    )


def correct(request: CampaignRequest) -> HttpResponse:
    form = forms.CorrectForm(posted(request), instance=in_play(request))
    return form_dialog(request, Prompt("Correct the crew"), form, crews.correct)


def restructure(request: CampaignRequest) -> HttpResponse:
    form = forms.RestructureForm(posted(request))
    return form_dialog(request, Prompt("Restructure", "Restructure"), form, crews.restructure)


def relocate(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Relocate", "Relocate", "A fresh start somewhere else: Entropy goes to 0.")
    return form_dialog(request, prompt, forms.RelocateForm(posted(request)), crews.relocate)


def burn_out(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt(
        "Burn out", "Burn out", "The crew stays readable, and a new one can be founded."
    )
    return form_dialog(request, prompt, forms.BurnOutForm(posted(request)), crews.burn_out)
