from django.http import HttpResponse

from campaigns.access import CampaignRequest
from campaigns.presenters.expedition.luck import luck
from campaigns.presenters.snapshot import roster
from campaigns.views.gm.crew import odds as crew_odds
from campaigns.views.gm.layout import page
from campaigns.views.odds import figures


def show(request: CampaignRequest) -> HttpResponse:
    campaign, context = request.campaign, dict[str, object]()
    if campaign.has_expedition:
        base = len(roster(campaign).base_friction)
        context |= figures(request, campaign.rules, base) | {"luck": luck(campaign)}
    if campaign.has_crew:
        context |= crew_odds.figures(request)
    return page(request, "gm/odds.html", "odds", **context)
