"""A dialog that previews applies only what it showed.

Its form names the revision that it was drawn at. If others have acted since, it is drawn again, and
goes through if it still reads the same.
"""

from copy import copy
from functools import wraps
from hashlib import sha256
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.utils.html import strip_tags

from campaigns import journal
from campaigns.access import CampaignRequest, CampaignView
from campaigns.models import Campaign

# Each try is lost only to someone who writes while it is being checked.
_TRIES = 5


def wording(dialog: HttpResponse) -> str:
    """A digest of all that a person reads in it."""
    return sha256(" ".join(strip_tags(dialog.text).split()).encode()).hexdigest()[:16]


def checked(view: CampaignView) -> CampaignView:
    @wraps(view)
    def applied(request: CampaignRequest, /, **kwargs: Any) -> HttpResponseBase:
        for _ in range(_TRIES - 1):
            try:
                return view(request, **kwargs)
            except journal.Stale:
                request.campaign = Campaign.objects.in_play().get(pk=request.campaign.pk)
                now = view(_redraw(request), **kwargs)
                if not isinstance(now, HttpResponse) or wording(now) != request.POST.get("wording"):
                    raise
                sent = request.POST.copy()
                sent["shown"] = str(request.campaign.revision)
                request.POST = sent  # type: ignore[assignment]
        return view(request, **kwargs)

    return applied


def _redraw(request: CampaignRequest) -> CampaignRequest:
    """Asks for the dialog as it is filled in."""
    redraw = copy(request)
    redraw.method, redraw.GET = "GET", request.POST
    return redraw
