"""The read-only page for a TV or a stream overlay. Its link is its key, so it needs no session."""

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns import access
from campaigns.access import Request
from campaigns.models import Campaign
from campaigns.presenters import player
from campaigns.presenters.player import pages
from campaigns.presenters.player.feed import feed
from campaigns.presenters.player.haul import haul
from campaigns.presenters.player.world import everywhere
from campaigns.views import streams
from campaigns.views.respond import draw
from campaigns.views.world import picture_file


@never_cache
def show(request: Request, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(display_token=token).first()
    if campaign is None:
        return access.turn_away(request, request.path)
    return draw(
        request,
        campaign,
        "player/display.html",
        table=player.tabletop(campaign),
        feed=feed(campaign),
        haul=haul(campaign),
        places=list(everywhere(campaign).values()),
        viewer=("display", token),
        picture=pages.on_display(campaign),
        stream=reverse("display-stream", args=[token]),
        overlay="overlay" in request.GET,
    )


@never_cache
def stream(request: Request, token: str) -> HttpResponseBase:
    return streams.respond(request, get_object_or_404(Campaign, display_token=token))


@never_cache
def picture(request: Request, token: str, picture: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, display_token=token)
    if not pages.can_see_picture(campaign, None, picture):
        raise Http404
    return picture_file(campaign, picture, "large")
