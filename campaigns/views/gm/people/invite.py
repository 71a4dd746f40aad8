import segno
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import addresses
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.people import seats
from campaigns.forms.people.seats import AnswerForm
from campaigns.models import Seat
from campaigns.views.respond import arguments, back, dialog


def show(request: CampaignRequest) -> HttpResponse:
    campaign, origins = request.campaign, addresses.origins(request)
    chosen = request.GET.get("origin")
    here = request.build_absolute_uri("/").rstrip("/")
    origin = chosen if chosen in origins else next(iter(origins), here)
    link = f"{origin}{reverse('join', args=[campaign.invite_token])}"
    return dialog(
        request,
        "gm/invite.html",
        origins=origins,
        origin=origin,
        link=link,
        qr=segno.make(link, micro=False).svg_data_uri(light="#fff", omitsize=True),
        display=f"{origin}{reverse('display', args=[campaign.display_token])}",
        seats=campaign.seats.select_related("character", "wants"),
        removed=seats.removed(campaign).select_related("had"),
        on_lan=settings.ON_LAN,
        in_container=settings.IN_CONTAINER,
    )


@require_POST
def grant(request: CampaignRequest, seat_id: int) -> HttpResponse:
    seats.grant(request.campaign, _own(request, seat_id), **arguments(AnswerForm(request.POST)))
    return back(request)


@require_POST
def decline(request: CampaignRequest, seat_id: int) -> HttpResponse:
    seats.decline(request.campaign, _own(request, seat_id), **arguments(AnswerForm(request.POST)))
    return back(request)


@require_POST
def remove(request: CampaignRequest, seat_id: int) -> HttpResponse:
    seats.remove(request.campaign, _own(request, seat_id))
    return back(request)


@require_POST
def put_back(request: CampaignRequest, seat_id: int) -> HttpResponse:
    seats.put_back(request.campaign, _own(request, seat_id))
    return back(request)


def _own(request: CampaignRequest, seat_id: int) -> int:
    return get_object_or_404(Seat.ever, campaign=request.campaign, pk=seat_id).pk


@require_POST
def replace_links(request: CampaignRequest) -> HttpResponse:
    seats.replace_links(request.campaign)
    return back(request)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("invite/", show, "invite"),
    ("invite/replace/", replace_links, "replace-links"),
    ("seats/<int:seat_id>/grant/", grant, "grant"),
    ("seats/<int:seat_id>/remove/", remove, "remove-seat"),
    ("seats/<int:seat_id>/decline/", decline, "decline"),
    ("seats/<int:seat_id>/put-back/", put_back, "put-back-seat"),
]
