"""Who runs a campaign. GMs are not game state: they take the lock but make no entry."""

from django.contrib.auth.models import User

from campaigns import journal
from campaigns.models import Campaign
from rules.engine.errors import Refusal


def add_gm(campaign: Campaign, user: User) -> None:
    with journal.locked(campaign):
        campaign.gms.add(user)


def remove_gm(campaign: Campaign, user: User) -> None:
    if user.pk == campaign.owner_id:
        raise Refusal(f"{user} owns this campaign, and cannot be removed from it.")
    with journal.locked(campaign, revoking=True):
        campaign.gms.remove(user)
