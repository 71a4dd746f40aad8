"""Ending a session, and picking it up again."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions import notes
from campaigns.forms.journal import PinForm
from campaigns.models import Event, Step
from campaigns.presenters import fights, player
from campaigns.presenters.feed import feed
from campaigns.presenters.sessions import pinned, sessions
from campaigns.presenters.snapshot import snapshot
from campaigns.views import search
from campaigns.views.gm.layout import page
from campaigns.views.respond import go, run_action, url, write


@require_POST
def end(request: CampaignRequest) -> HttpResponse:
    with write(request) as game:
        number = notes.end_session(game)
    return go(request, f"{url(request, 'recap')}?expedition=s{number}")


def last_time(request: CampaignRequest) -> HttpResponse:
    campaign, rows = request.campaign, snapshot(request.campaign)
    step = campaign.expedition.step if campaign.expedition else Step.TURN
    return page(
        request,
        "gm/last_time.html",
        "journal",
        table=player.tabletop(campaign),
        ended=len(sessions(campaign).ends),
        pinned=pinned(campaign),
        spoors=rows.spoors,
        encounter=fights.encounter(campaign),
        private_timers=player.timer_views(campaign, step, private=True),
        lately=[
            event for each in feed(campaign) if not each.is_quiet for event in reversed(each.events)
        ][:4],
    )


def pin(request: CampaignRequest, event_id: int) -> HttpResponse:
    get_object_or_404(Event, entry__campaign=request.campaign, pk=event_id)
    return run_action(request, notes.pin, PinForm(request.POST), event_id=event_id)


def find(request: CampaignRequest) -> HttpResponse:
    return page(request, "gm/search.html", "journal", **search.context(request))


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("session/end/", end, "end-session"),
    ("last-time/", last_time, "last-time"),
    ("events/<int:event_id>/pin/", pin, "pin"),
    ("search/", find, "search"),
]
