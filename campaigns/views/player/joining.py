from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns import access
from campaigns.access import CampaignRequest, Request
from campaigns.actions.people import seats
from campaigns.forms.people.seats import SeatForm, seat_token
from campaigns.models import Campaign, Seat
from campaigns.presenters import player
from campaigns.views.respond import back, draw, posted
from rules.engine.errors import Refusal


@never_cache
def join(request: Request, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invite_token=token)
    seat = access.seat_of(request, campaign.pk)
    if seat and seat.character_id and request.method != "POST":
        return redirect("player:home", campaign.pk)
    return _choose(request, campaign, seat)


def change_seat(request: CampaignRequest) -> HttpResponse:
    if request.seat and "dismiss" in request.POST:
        seats.dismiss(request.campaign, request.seat)
        return back(request)
    return _choose(request, request.campaign, request.seat)


def _choose(request: Request, campaign: Campaign, seat: Seat | None) -> HttpResponse:
    table, token = player.tabletop(campaign), seat_token(request.POST, campaign.invite_token)
    own = seat or campaign.seats.filter(token=token).first()
    own_id, ask = own.character_id if own else None, _must_ask(request, campaign)
    form = SeatForm(posted(request), table, own_id)
    if form.is_valid():
        name, roll, character_id = (
            form.cleaned_data[each] for each in ("name", "roll", "character")
        )
        try:
            if name:
                seat = seats.sit_as_new(campaign, seat, name, token=token)
            elif roll:
                seat = seats.sit_as_rolled(campaign, seat, roll, token=token)
            else:
                seat = seats.sit(campaign, seat, character_id, token=token, ask=ask)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            access.remember(request, seat)
            return redirect("player:sheet" if name or roll else "player:home", campaign.pk)
    return draw(
        request,
        campaign,
        "player/join.html",
        table=table,
        form=form,
        own_id=own_id,
        must_ask=ask,
        home=reverse("player:home", args=[campaign.pk]) if seat else "",
        taken=set(campaign.seats.values_list("character", flat=True)),
        can_make=not (campaign.sheets_locked or campaign.archived),
    )


def _must_ask(request: Request, campaign: Campaign) -> bool:
    """A sheet holds private notes, so only a phone that has never sat here picks one freely."""
    return str(campaign.pk) in request.session.get("seats", {}) and not campaign.free_seating
