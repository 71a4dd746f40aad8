"""Who runs a campaign. GMs are not game state: they take the lock but make no entry."""

from django.contrib.auth.models import User

from campaigns import journal, transfer
from campaigns.models import Campaign
from rules import storage
from rules.engine.errors import Refusal


def add_gm(campaign: Campaign, user: User) -> None:
    with journal.locked(campaign):
        campaign.gms.add(user)


def remove_gm(campaign: Campaign, user: User) -> None:
    with journal.locked(campaign, revoking=True):
        campaign.refresh_from_db(fields=["owner"])
        if user.pk == campaign.owner_id:
            raise Refusal(f"{user} owns this campaign, and cannot be removed from it.")
        campaign.gms.remove(user)


def _may_hand_over(campaign: Campaign, user: User) -> bool:
    """Its owner may. Once the owner's account is closed, so may any of its GMs."""
    return user.pk == campaign.owner_id or not campaign.owner.is_active


def make_owner(campaign: Campaign, user: User, by: User | None = None) -> None:
    """The last owner stays on as a co-GM. `by` is the GM who asks, where it is not an admin."""
    with storage.opened(user), journal.locked(campaign, **journal.all_changed()):
        campaign.refresh_from_db(fields=["owner"])
        if user.pk == campaign.owner_id:
            return
        if by and not _may_hand_over(campaign, by):
            raise Refusal(f"Only {campaign.owner}, who owns this campaign, can hand it over.")
        if not user.is_active:
            raise Refusal(f"{user}’s account is closed.")
        campaign.gms.add(user)
        transfer.take_along(campaign, campaign.owner, user)
        campaign.owner = user
        campaign.save(update_fields=["owner"])
