from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from campaigns import access
from campaigns.access import CampaignRequest, Request
from campaigns.actions import seats
from campaigns.forms.joining import SeatForm
from campaigns.models import Campaign, Seat
from campaigns.presenters import player
from campaigns.views.respond import draw, posted
from rules.engine.errors import Refusal


@never_cache
def join(request: Request, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite_token=token)
    seat = access.seat_of(request, campaign.pk)
    if seat and seat.character_id and request.method != "POST":
        return redirect("player:home", campaign.pk)
    return _choose(request, campaign, seat)


def change_seat(request: CampaignRequest) -> HttpResponse:
    return _choose(request, request.campaign, request.seat)


def _choose(request: Request, campaign: Campaign, seat: Seat | None) -> HttpResponse:
    table = player.tabletop(campaign)
    form = SeatForm(posted(request), table)
    if form.is_valid():
        name, character_id = form.cleaned_data["name"], form.cleaned_data["character"]
        try:
            seat = (
                seats.sit_as_new(campaign, seat, name)
                if name
                else seats.sit(campaign, seat, character_id)
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            access.remember(request, seat)
            return redirect("player:sheet" if name else "player:home", campaign.pk)
    others = campaign.seats.exclude(pk=seat.pk if seat else 0)
    return draw(
        request,
        campaign,
        "player/join.html",
        table=table,
        form=form,
        taken=set(others.values_list("character", flat=True)),
        can_make=not campaign.sheets_locked,
    )
