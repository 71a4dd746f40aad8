"""The expedition page, and what is done to an expedition between turns."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.expedition import days, expeditions
from campaigns.actions.party import timers
from campaigns.actions.world import walking
from campaigns.forms.expedition import turns as forms
from campaigns.models import Event, Expedition, Spoor, Step, Timer
from campaigns.presenters import fights, player, town
from campaigns.presenters.player.haul import haul
from campaigns.presenters.snapshot import snapshot
from campaigns.presenters.world import pages, places
from campaigns.views.gm.expedition import checks
from campaigns.views.gm.feed import feed_context
from campaigns.views.gm.layout import page
from campaigns.views.respond import (
    Prompt,
    back,
    dialog,
    form_dialog,
    go,
    posted,
    run_action,
    submit,
    url,
)
from rules.engine import clock

_STEPS = tuple(Step.choices)


def show(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    if not campaign.has_expedition:
        return go(request, url(request, "home"))
    table, expedition = player.tabletop(campaign), campaign.expedition
    if not (expedition and table.expedition):
        return _between_expeditions(request, table)
    now, rows = table.expedition, snapshot(campaign)
    step = request.GET.get("step")
    return page(
        request,
        "gm/expedition.html",
        "expedition",
        expedition=expedition,
        now=now,
        steps=_STEPS,
        step=step if step in Step.values else expedition.step,
        spoors=rows.spoors,
        private_timers=player.timer_views(campaign, expedition.step, private=True),
        **feed_context(campaign),
        **checks.context(request),
        **_encounter(request, table),
        **_places(request),
    )


def _between_expeditions(request: CampaignRequest, table: player.Tabletop) -> HttpResponse:
    campaign = request.campaign
    return page(
        request,
        "gm/no_expedition.html",
        "expedition",
        table=table,
        past=Expedition.objects.filter(campaign=campaign, archived=False).order_by("-id")[:10],
        haul=haul(campaign),
        private_timers=player.timer_views(campaign, Step.TURN, private=True),
        **feed_context(campaign),
    )


def _places(request: CampaignRequest) -> dict[str, Any]:
    campaign = request.campaign
    found = [
        (
            each,
            player.tabletop_of(campaign, each.group_tag),
            pages.of_place(campaign, request.user.pk, places.row_of(campaign, each.place.id)),
        )
        for each in places.stops(campaign)
    ]
    moving = [each for each in places.manned(campaign) if each.exit_id]
    return {"stops": found, "is_moving": bool(moving)}


def _encounter(request: CampaignRequest, table: player.Tabletop) -> dict[str, Any]:
    """With the table to draw, which in a fight is that of the group that fights."""
    card, chosen = fights.encounter(request.campaign), request.GET
    if not (card and card.round):
        return {"encounter": card, "is_fight": False, "table": table}
    manner = {name: bool(chosen.get(name)) for name in ("impaired", "enhanced")}
    aim = fights.aim(request.campaign, chosen.get("weapon", ""), **manner)
    # In a split party, only the groups that have met something are in the fight.
    met = [band.group_id for band in card.bands] or [None]
    near = player.tabletop_of(request.campaign, met[0])
    return {
        "encounter": card,
        "is_fight": True,
        "aim": aim,
        "acted": fights.acted(request.campaign),
        "fighters": [each for each in near.fighters if each.group_id in met],
        "table": near,
    }


def begin(request: CampaignRequest) -> HttpResponse:
    form = forms.BeginForm(posted(request), request.user, request.campaign)
    if submit(request, form, walking.set_out):
        return back(request)
    prompt = Prompt("Begin an expedition", "Begin", template="gm/town/begin.html")
    warnings = town.warnings(player.tabletop(request.campaign))
    return dialog(request, prompt.template, prompt=prompt, form=form, warnings=warnings)


def end(request: CampaignRequest) -> HttpResponse:
    return run_action(request, expeditions.end, play=True)


def travel(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt(
        "Change environment", "Go there", "The check stays as it is, and so does a waiting spoor."
    )
    form = forms.TravelForm(posted(request), request.user, request.campaign)
    return form_dialog(request, prompt, form, expeditions.travel)


def set_peril(request: CampaignRequest) -> HttpResponse:
    return run_action(request, expeditions.set_peril, forms.PerilForm(request.POST))


def set_time(request: CampaignRequest) -> HttpResponse:
    now = request.campaign.now
    form = forms.ClockForm(
        posted(request), initial={"day": clock.day(now), "time": clock.time(now)}
    )
    prompt = Prompt("Day and hour", intro="This only sets the clock. Nothing burns down.")
    return form_dialog(request, prompt, form, days.set_time, play=True)


def starve(request: CampaignRequest, event_id: int) -> HttpResponse:
    get_object_or_404(Event, entry__campaign=request.campaign, pk=event_id)
    return run_action(request, days.starve, event_id=event_id)


def clear_spoor(request: CampaignRequest, spoor_id: int) -> HttpResponse:
    access.fetch(request, Spoor, spoor_id)
    return run_action(request, expeditions.clear_spoor, spoor_id=spoor_id)


def start_timer(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Start a timer", "Start", "It counts down in game time, and says when it ends.")
    return form_dialog(
        request, prompt, forms.TimerForm(posted(request), request.campaign), timers.start
    )


def stop_timer(request: CampaignRequest, timer_id: int) -> HttpResponse:
    access.fetch(request, Timer, timer_id)
    return run_action(request, timers.stop, timer_id=timer_id)
