"""The expedition page, and what is done to an expedition between turns."""

from django.http import HttpResponse

from campaigns import access, player_view
from campaigns.access import Visit
from campaigns.actions import expeditions, timers
from campaigns.forms import expedition as forms
from campaigns.models import Event, Expedition, Spoor, Step, Timer
from campaigns.shown import charts, outlook
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, ask, go, posted, tap, url
from rules.engine.events import Kind

CHART_ROLLS = 14


def show(request: Visit) -> HttpResponse:
    campaign = request.campaign
    if not campaign.has_expedition:
        return go(request, url(request, "home"))
    table, expedition = player_view.table(campaign), campaign.expedition
    if not (expedition and table.expedition):
        past = Expedition.objects.filter(campaign=campaign, archived=False).order_by("-id")[:10]
        return page(request, "gm/no_expedition.html", "expedition", table=table, past=past)

    public, result = table.expedition, table.expedition.result
    spoors = list(Spoor.objects.filter(campaign=campaign, archived=False))
    waiting = any(spoor.environment_id == expedition.environment_id for spoor in spoors)
    private = Timer.objects.filter(campaign=campaign, archived=False, private=True)
    return page(
        request,
        "gm/expedition.html",
        "expedition",
        table=table,
        expedition=expedition,
        now=public,
        steps=Step.choices,
        chances=outlook.chances(public.outlook, table.party, campaign.rules, spoor_waiting=waiting),
        events=Event.objects.filter(entry=result.entry_id) if result else (),
        hit=result.hit if result else frozenset(),
        spoors=spoors,
        private_timers=[
            player_view.timer_view(each, campaign, expedition.step) for each in private
        ],
        bars=_bars(expedition),
        recent=_recent(request, result.entry_id if result else 0),
    )


def _bars(expedition: Expedition) -> tuple[charts.Bar, ...]:
    rolls = expedition.rolls.filter(entry__standing=True).order_by("-id")[:CHART_ROLLS]
    return charts.pool_bars([roll.bar for roll in rolls][::-1])


def _recent(request: Visit, shown: int) -> list[tuple[int, str]]:
    """The last few things to happen, other than the result that is shown in full."""
    entries = request.campaign.entries.filter(standing=True).order_by("-id").values("id")[:12]
    events = Event.objects.filter(entry__in=entries).exclude(entry=shown).exclude(kind=Kind.UNDO)
    return list(events.order_by("-id").values_list("entry__turn", "text")[:4])


def begin(request: Visit) -> HttpResponse:
    form = forms.BeginForm(posted(request), request.user, request.campaign)
    return ask(request, Prompt("Begin an expedition", "Begin"), form, expeditions.begin)


def end(request: Visit) -> HttpResponse:
    return tap(request, expeditions.end, play=True)


def travel(request: Visit) -> HttpResponse:
    prompt = Prompt(
        "Change environment", "Go there", "The pool stays, and so does a waiting spoor."
    )
    form = forms.TravelForm(posted(request), request.user, request.campaign)
    return ask(request, prompt, form, expeditions.travel)


def set_peril(request: Visit) -> HttpResponse:
    return tap(request, expeditions.set_peril, forms.PerilForm(request.POST))


def correct_pool(request: Visit) -> HttpResponse:
    now = player_view.table(request.campaign).expedition
    form = forms.PoolForm(posted(request), initial={"size": now and now.outlook.pool})
    return ask(request, Prompt("Correct the pool"), form, expeditions.correct_pool)


def clear_spoor(request: Visit, spoor_id: int) -> HttpResponse:
    access.fetch(request, Spoor, spoor_id)
    return tap(request, expeditions.clear_spoor, spoor_id=spoor_id)


def start_timer(request: Visit) -> HttpResponse:
    prompt = Prompt("Start a timer", "Start", "It counts down in game time, and says when it ends.")
    return ask(request, prompt, forms.TimerForm(posted(request), request.campaign), timers.start)


def stop_timer(request: Visit, timer_id: int) -> HttpResponse:
    access.fetch(request, Timer, timer_id)
    return tap(request, timers.stop, timer_id=timer_id)
