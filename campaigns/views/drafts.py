from django.utils.crypto import salted_hmac

from campaigns.access import CampaignRequest


def draft_scope(request: CampaignRequest) -> str:
    """What a browser files unsaved text under: one writer, in one campaign, on one installation."""
    writer = "player" if request.seat else request.user.pk
    scope = salted_hmac("drafts", f"{request.campaign.pk} {writer}", algorithm="sha1")
    return scope.hexdigest()[:12]
