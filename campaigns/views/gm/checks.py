"""The check's part of the expedition page."""

from typing import Any

from django.http import HttpResponse

from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions import expeditions
from campaigns.forms import expedition as forms
from campaigns.presenters import charts, outlook, player
from campaigns.presenters.snapshot import snapshot
from campaigns.views.respond import Prompt, ask, posted


def context(request: CampaignRequest) -> dict[str, Any]:
    campaign, table = request.campaign, player.tabletop(request.campaign)
    now, rows = table.expedition, snapshot(campaign)
    assert now
    return {
        "chances": outlook.chances(
            now.outlook, table.party, campaign.rules, spoor_waiting=rows.spoor_waiting
        ),
        "bars": charts.pool_bars([roll.bar for roll in reversed(rows.rolls)]),
    }


def correct_pool(request: CampaignRequest) -> HttpResponse:
    now = player.tabletop(request.campaign).expedition
    form = forms.PoolForm(posted(request), initial={"size": now and now.outlook.pool})
    return ask(request, Prompt("Correct the pool"), form, expeditions.correct_pool)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("expedition/pool/", correct_pool, "pool"),
]
