from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.people import gms
from campaigns.forms.base import Form
from campaigns.forms.people.accounts import CoGMForm
from campaigns.views.respond import Prompt, arguments, back, dialog, go


@require_POST
def add_gm(request: CampaignRequest) -> HttpResponse:
    gms.add_gm(request.campaign, **arguments(CoGMForm(request.POST)))
    return back(request)


@require_POST
def remove_gm(request: CampaignRequest, user_id: int) -> HttpResponse:
    user: User = get_object_or_404(request.campaign.gms, pk=user_id)
    gms.remove_gm(request.campaign, user)
    return go(request, reverse("home")) if user == request.user else back(request)


def make_owner(request: CampaignRequest, user_id: int) -> HttpResponse:
    campaign = request.campaign
    user: User = get_object_or_404(campaign.gms, pk=user_id)
    if request.method == "POST":
        gms.make_owner(campaign, user, by=request.user)
        return back(request)
    intro = (
        f"{campaign.owner} stays on as a co-GM, and {user} gets copies of the tables that it uses. "
        f"From then on only {user} can delete the campaign or hand it over."
    )
    prompt = Prompt(f"Hand {campaign} over to {user}", "Hand it over", intro)
    return dialog(request, prompt.template, prompt=prompt, form=Form())


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("settings/gms/", add_gm, "add-gm"),
    ("settings/gms/<int:user_id>/remove/", remove_gm, "remove-gm"),
    ("settings/gms/<int:user_id>/make-owner/", make_owner, "make-owner"),
]
