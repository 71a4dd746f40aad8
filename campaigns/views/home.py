from django.contrib.auth.models import User
from django.http import HttpResponse, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import Request
from campaigns.actions import campaigns, samples
from campaigns.forms.campaigns import DeleteCampaignForm, NewCampaignForm
from campaigns.models import Campaign, Seat
from campaigns.views.respond import posted


@never_cache
def home(request: Request) -> HttpResponse:
    seats = [_tile(seat) for seat in access.seats_of(request)]
    if request.user.is_authenticated:
        mine = Campaign.objects.in_play().filter(gms=request.user)
        mine = mine.select_related("owner", "crew_ruleset").order_by("-changed_at")
        context = {
            "campaigns": [each for each in mine if not each.archived],
            "archived": [each for each in mine if each.archived],
            "deleted": Campaign.hidden.restorable()
            .filter(owner=request.user)
            .order_by("-deleted_at"),
        }
        return render(request, "home/campaigns.html", context | {"seats": seats})
    if seats:
        return render(request, "home/seats.html", {"seats": seats})
    if User.objects.exists():
        return redirect("sign-in")
    return render(request, "accounts/unclaimed.html")


def _tile(seat: Seat) -> dict[str, object]:
    """Plain values, as for any player's page."""
    return {
        "campaign_id": seat.campaign_id,
        "name": seat.campaign.name,
        "archived": seat.campaign.archived,
        "playing": seat.character.name if seat.character else "",
    }


@access.signed_in
def new_campaign(request: Request) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        return redirect(campaigns.create(request.user, **form.arguments()))
    return render(request, "home/new_campaign.html", {"form": form})


@access.signed_in
@require_POST
def add_samples(request: Request) -> HttpResponse:
    samples.create(request.user)
    return redirect("home")


@access.signed_in
def restore(request: Request, deleted_id: int) -> HttpResponse:
    campaign = _deleted(request, deleted_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    campaigns.restore(campaign)
    return redirect(campaign)


@access.signed_in
def purge(request: Request, deleted_id: int) -> HttpResponse:
    campaign = _deleted(request, deleted_id)
    form = DeleteCampaignForm(posted(request), campaign)
    if form.is_valid():
        campaigns.delete_for_good(campaign)
        return redirect("home")
    return render(request, "home/purge_campaign.html", {"form": form, "campaign": campaign})


def _deleted(request: Request, pk: int) -> Campaign:
    return get_object_or_404(Campaign.hidden.restorable(), owner=request.user, pk=pk)
