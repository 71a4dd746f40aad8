from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import Visit
from campaigns.actions import campaigns
from campaigns.forms.accounts import CoGMForm
from campaigns.forms.campaigns import DeleteCampaignForm, HouseRulesForm, SettingsForm
from campaigns.models import Campaign
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, arguments, back, dialog, go, posted, tap
from rules.engine.errors import Refusal


def show(request: Visit) -> HttpResponse:
    campaign = request.campaign
    return page(
        request,
        "gm/settings.html",
        "settings",
        form=SettingsForm(instance=campaign),
        house_rules=HouseRulesForm(None, campaign),
        gms=campaign.gms.order_by("username"),
        is_owner=campaign.owner_id == request.user.pk,
    )


def save(request: Visit) -> HttpResponse:
    # A model form writes on its instance as it validates, so it gets a copy.
    copy = Campaign.objects.get(pk=request.campaign.pk)
    return tap(request, campaigns.configure, SettingsForm(request.POST, instance=copy))


def save_house_rules(request: Visit) -> HttpResponse:
    return tap(request, campaigns.configure, HouseRulesForm(request.POST, request.campaign))


@require_POST
def add_gm(request: Visit) -> HttpResponse:
    campaigns.add_gm(request.campaign, **arguments(CoGMForm(request.POST)))
    return back(request)


@require_POST
def remove_gm(request: Visit, user_id: int) -> HttpResponse:
    user: User = get_object_or_404(request.campaign.gms, pk=user_id)
    campaigns.remove_gm(request.campaign, user)
    return go(request, reverse("home")) if user == request.user else back(request)


@require_POST
def archive(request: Visit) -> HttpResponse:
    campaigns.set_archived(request.campaign, bool(request.POST.get("archived")))
    return back(request)


def delete(request: Visit) -> HttpResponse:
    campaign = request.campaign
    if campaign.owner_id != request.user.pk:
        raise Refusal(f"Only {campaign.owner}, who owns this campaign, can delete it.")
    form = DeleteCampaignForm(posted(request), campaign)
    if form.is_valid():
        campaigns.delete(campaign)
        return go(request, reverse("home"))
    intro = "Its characters and its whole history go with it, and there is no undo."
    prompt = Prompt(f"Delete {campaign}", "Delete for good", intro)
    return dialog(request, prompt.template, prompt=prompt, form=form)
