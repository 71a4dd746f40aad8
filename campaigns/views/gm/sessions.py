"""Ending a session, and picking it up again."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions import notes
from campaigns.models import Step
from campaigns.presenters import fights, player
from campaigns.presenters.feed import feed
from campaigns.presenters.sessions import sessions
from campaigns.presenters.snapshot import snapshot
from campaigns.presenters.world import pages
from campaigns.views import search
from campaigns.views.gm.layout import page
from campaigns.views.respond import dialog, go, url, write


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
        pinned=pages.pinned(campaign, request.user.pk),
        spoors=rows.spoors,
        encounter=fights.encounter(campaign),
        private_timers=player.timer_views(campaign, step, private=True),
        lately=[
            event for each in feed(campaign) if not each.is_quiet for event in reversed(each.events)
        ][:4],
    )


def find(request: CampaignRequest) -> HttpResponse:
    return page(request, "gm/search.html", "journal", **search.context(request))


def find_here(request: CampaignRequest) -> HttpResponse:
    return dialog(request, "gm/search_dialog.html", **search.context(request))


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("session/end/", end, "end-session"),
    ("last-time/", last_time, "last-time"),
    ("search/", find, "search"),
    ("search/here/", find_here, "search-here"),
]
