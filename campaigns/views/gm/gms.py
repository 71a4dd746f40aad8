from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions import gms
from campaigns.forms.accounts import CoGMForm
from campaigns.views.respond import arguments, back, go


@require_POST
def add_gm(request: CampaignRequest) -> HttpResponse:
    gms.add_gm(request.campaign, **arguments(CoGMForm(request.POST)))
    return back(request)


@require_POST
def remove_gm(request: CampaignRequest, user_id: int) -> HttpResponse:
    user: User = get_object_or_404(request.campaign.gms, pk=user_id)
    gms.remove_gm(request.campaign, user)
    return go(request, reverse("home")) if user == request.user else back(request)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("settings/gms/", add_gm, "add-gm"),
    ("settings/gms/<int:user_id>/remove/", remove_gm, "remove-gm"),
]
