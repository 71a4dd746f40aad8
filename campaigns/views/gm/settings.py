from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.actions import campaigns
from campaigns.forms.base import Form
from campaigns.forms.campaigns import PlayedTablesForm, SettingsForm
from campaigns.forms.house_rules import HouseRulesForm
from campaigns.models import Campaign
from campaigns.presenters.library.withheld import withheld
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, back, dialog, go, posted, run_action
from rules.engine.errors import Refusal


def show(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    return page(
        request,
        "gm/settings.html",
        "settings",
        form=SettingsForm(instance=campaign),
        house_rules=HouseRulesForm(None, campaign),
        tables=PlayedTablesForm(None, campaign, request.user),
        gms=campaign.gms.order_by("username"),
        withheld=withheld(campaign, request.user),
        is_owner=campaign.owner_id == request.user.pk,
    )


def save(request: CampaignRequest) -> HttpResponse:
    # A model form writes on its instance as it validates, so it gets a copy.
    copy = Campaign.objects.get(pk=request.campaign.pk)
    return run_action(request, campaigns.configure, SettingsForm(request.POST, instance=copy))


def save_tables(request: CampaignRequest) -> HttpResponse:
    copy = Campaign.objects.get(pk=request.campaign.pk)
    form = PlayedTablesForm(request.POST, copy, request.user)
    return run_action(request, campaigns.configure, form)


def save_house_rules(request: CampaignRequest) -> HttpResponse:
    return run_action(request, campaigns.configure, HouseRulesForm(request.POST, request.campaign))


@require_POST
def archive(request: CampaignRequest) -> HttpResponse:
    campaigns.set_archived(request.campaign, bool(request.POST.get("archived")))
    return back(request)


def delete(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    if campaign.owner_id != request.user.pk:
        raise Refusal(f"Only {campaign.owner}, who owns this campaign, can delete it.")
    form = Form(posted(request))
    if form.is_valid():
        campaigns.delete(campaign)
        return go(request, reverse("home"))
    intro = "Its links and seats stop working. You can restore it from your list for 30 days."
    prompt = Prompt(f"Delete {campaign}", "Delete", intro)
    return dialog(request, prompt.template, prompt=prompt, form=form)
