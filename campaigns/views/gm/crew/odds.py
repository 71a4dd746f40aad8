"""The crew's part of the Odds page."""

from typing import Any

from campaigns.access import CampaignRequest
from rules.engine import odds


def figures(request: CampaignRequest) -> dict[str, Any]:
    return {"friction_rolls": [(dice, odds.friction_roll(dice)) for dice in range(13)]}
