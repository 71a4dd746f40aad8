"""The expedition page, and what is done to an expedition between turns."""

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions import expeditions, timers
from campaigns.forms import expedition as forms
from campaigns.models import Expedition, Spoor, Step, Timer
from campaigns.presenters import charts, outlook, player
from campaigns.presenters.snapshot import snapshot
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, ask, go, posted, tap, url
from rules.engine.events import Kind


def show(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    if not campaign.has_expedition:
        return go(request, url(request, "home"))
    table, expedition = player.tabletop(campaign), campaign.expedition
    if not (expedition and table.expedition):
        past = Expedition.objects.filter(campaign=campaign, archived=False).order_by("-id")[:10]
        return page(request, "gm/no_expedition.html", "expedition", table=table, past=past)

    now, rows = table.expedition, snapshot(campaign)
    private = (timer for timer in rows.timers if timer.private)
    return page(
        request,
        "gm/expedition.html",
        "expedition",
        table=table,
        expedition=expedition,
        now=now,
        steps=Step.choices,
        chances=outlook.chances(
            now.outlook, table.party, campaign.rules, spoor_waiting=rows.spoor_waiting
        ),
        events=rows.result,
        hit=now.result.hit if now.result else frozenset(),
        spoors=rows.spoors,
        private_timers=[player.timer_view(each, campaign, expedition.step) for each in private],
        bars=charts.pool_bars([roll.bar for roll in reversed(rows.rolls)]),
        recent=[
            (rows.turns[event.entry_id], event.text)
            for event in rows.recent
            if event not in rows.result and event.kind != Kind.UNDO
        ][:4],
    )


def begin(request: CampaignRequest) -> HttpResponse:
    form = forms.BeginForm(posted(request), request.user, request.campaign)
    return ask(request, Prompt("Begin an expedition", "Begin"), form, expeditions.begin)


def end(request: CampaignRequest) -> HttpResponse:
    return tap(request, expeditions.end, play=True)


def travel(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt(
        "Change environment", "Go there", "The pool stays, and so does a waiting spoor."
    )
    form = forms.TravelForm(posted(request), request.user, request.campaign)
    return ask(request, prompt, form, expeditions.travel)


def set_peril(request: CampaignRequest) -> HttpResponse:
    return tap(request, expeditions.set_peril, forms.PerilForm(request.POST))


def correct_pool(request: CampaignRequest) -> HttpResponse:
    now = player.tabletop(request.campaign).expedition
    form = forms.PoolForm(posted(request), initial={"size": now and now.outlook.pool})
    return ask(request, Prompt("Correct the pool"), form, expeditions.correct_pool)


def clear_spoor(request: CampaignRequest, spoor_id: int) -> HttpResponse:
    access.fetch(request, Spoor, spoor_id)
    return tap(request, expeditions.clear_spoor, spoor_id=spoor_id)


def start_timer(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Start a timer", "Start", "It counts down in game time, and says when it ends.")
    return ask(request, prompt, forms.TimerForm(posted(request), request.campaign), timers.start)


def stop_timer(request: CampaignRequest, timer_id: int) -> HttpResponse:
    access.fetch(request, Timer, timer_id)
    return tap(request, timers.stop, timer_id=timer_id)
