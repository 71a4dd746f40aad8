"""The check's part of the expedition page, and the way home."""

from typing import Any

from django.http import HttpResponse

from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.expedition import checks, turns, way_home
from campaigns.forms.expedition import checks as forms
from campaigns.presenters import player
from campaigns.presenters.expedition import outlook
from campaigns.presenters.player.way_home import with_odds
from campaigns.presenters.snapshot import snapshot
from campaigns.views.respond import Prompt, form_dialog, posted, run_action
from rules.engine import procedures
from rules.engine.procedures import Procedure


def context(request: CampaignRequest) -> dict[str, Any]:
    campaign, table = request.campaign, player.tabletop(request.campaign)
    now, rows = table.expedition, snapshot(campaign)
    assert now
    procedure, waiting, way = now.outlook.procedure, rows.spoor_waiting, now.way_home
    on_the_way = {each.environment for each in way.legs} if way else set()
    spoors = [each.environment_id for each in rows.spoors if each.environment_id in on_the_way]
    if way and (spoors or not way.figures):
        way = with_odds(way, campaign, procedure, spoors)
    chances = outlook.chances(now.outlook, table.party, campaign.rules, spoor_waiting=waiting)
    own, expedition = procedure.rules.pool, campaign.expedition
    on = expedition.switches if expedition else ()
    return {
        "switches": tuple((name, dice, name in on) for name, dice in own.switches) if own else (),
        "check": procedure,
        "chances": chances,
        "way": way,
        "way_is_secret": bool(way and way.figures and spoors and procedure.spoor_moves_odds),
    }


def standing(request: CampaignRequest) -> Procedure:
    now = player.tabletop(request.campaign).expedition
    return now.outlook.procedure if now else procedures.of(request.campaign.rules)


def correct_pool(request: CampaignRequest) -> HttpResponse:
    procedure = standing(request)
    form = forms.DialsForm(posted(request), procedure)
    return form_dialog(request, Prompt(f"Correct the {procedure.noun}"), form, checks.correct)


def call(request: CampaignRequest) -> HttpResponse:
    form = forms.rolling(forms.CallForm(request.POST), procedures.of(request.campaign.rules))
    return run_action(request, turns.call, form, play=True)


def switch(request: CampaignRequest) -> HttpResponse:
    return run_action(request, checks.switch, forms.SwitchForm(request.POST))


def set_distance(request: CampaignRequest) -> HttpResponse:
    intro = (
        "Each turn or watch counts this down or up, and every screen shows the odds of the way out."
        " Empty the number to stop counting."
    )
    form = forms.DistanceForm(posted(request), request.campaign.expedition)
    return form_dialog(
        request, Prompt("Can we get home?", intro=intro), form, way_home.set_distance, play=True
    )


def head(request: CampaignRequest) -> HttpResponse:
    return run_action(request, way_home.head, forms.HeadingForm(request.POST))


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("expedition/pool/", correct_pool, "pool"),
    ("expedition/call/", call, "call-check"),
    ("expedition/switch/", switch, "switch"),
    ("expedition/distance/", set_distance, "distance"),
    ("expedition/heading/", head, "heading"),
]
