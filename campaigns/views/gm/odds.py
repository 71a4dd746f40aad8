from django.http import HttpResponse

from campaigns import player_view
from campaigns.access import Visit
from campaigns.luck import luck
from campaigns.views.gm.layout import page
from campaigns.views.odds import figures
from rules.engine import odds, turn


def show(request: Visit) -> HttpResponse:
    campaign, context = request.campaign, dict[str, object]()
    if campaign.has_expedition:
        base = turn.base(player_view.table(campaign).party, campaign.rules)
        context |= figures(request, campaign.rules, base) | {"luck": luck(campaign)}
    if campaign.has_crew:
        context["friction_rolls"] = [(dice, odds.friction_roll(dice)) for dice in range(13)]
    return page(request, "gm/odds.html", "odds", **context)
