from django.http import HttpResponse

from campaigns.access import CampaignRequest, CampaignView
from campaigns.views.crew import downtime, scores
from campaigns.views.player.layout import page
from campaigns.views.respond import go, url


def show(request: CampaignRequest) -> HttpResponse:
    if not request.campaign.has_crew:
        return go(request, url(request, "home"))
    return page(request, "player/crew.html", "crew")


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("crew/", show, "crew"),
    ("crew/downtime/<slug:kind>/", downtime.act, "downtime"),
    ("crew/boons/<int:boon_id>/name/", downtime.name_boon, "name-boon"),
    *scores.ROUTES,
]
