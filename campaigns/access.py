"""Fetch and authorize in one step. An outsider gets a 404, and learns nothing."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from campaigns.models import Campaign, Character, Item, Seat, State, Timer
from rules.engine.errors import Refusal
from rules.engine.party import Spot, Status
from rules.engine.words import the

StateRow = TypeVar("StateRow", bound=State)
_Given = ParamSpec("_Given")
_Found = TypeVar("_Found")


class Request(HttpRequest):
    htmx: HtmxDetails
    user: User


class CampaignRequest(Request):
    """A request from someone who belongs at a campaign's table: with no seat, a GM."""

    campaign: Campaign
    seat: Seat | None
    # The checks of a player's rights that it has passed, to be made again under the lock.
    checks: list[Callable[[], object]]


View = Callable[..., HttpResponseBase]
CampaignView = Callable[Concatenate[CampaignRequest, ...], HttpResponseBase]


def signed_in(view: View) -> View:
    @wraps(view)
    @never_cache
    def guarded(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, *args, **kwargs)
        if request.htmx:
            # A plain redirect would be followed, and put the sign-in page inside this one.
            sign_in = redirect_to_login(request.htmx.current_url_abs_path or "/")
            return HttpResponseClientRedirect(sign_in.url)
        if request.headers.get("Accept") == "text/event-stream":
            return HttpResponse(status=204)
        return redirect_to_login(request.get_full_path())

    return guarded


def admin(view: View) -> View:
    @wraps(view)
    @signed_in
    def guarded(request: Request, **kwargs: Any) -> HttpResponseBase:
        if not (request.user.is_staff and request.user.has_perm("auth.add_user")):
            raise Http404
        return view(request, **kwargs)

    return guarded


def gm(view: CampaignView) -> View:
    @wraps(view)
    @signed_in
    def guarded(request: CampaignRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
        campaign = get_object_or_404(Campaign.objects.in_play(), pk=campaign_id)
        if not (campaign.owner_id == request.user.pk or campaign.gms.contains(request.user)):
            raise Http404
        request.campaign, request.seat = campaign, None
        return view(request, **kwargs)

    return guarded


def player(view: CampaignView) -> View:
    @wraps(view)
    @never_cache
    def guarded(request: CampaignRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
        request.seat = seat_of(request, campaign_id)
        if request.seat is None:
            return turn_away(request, reverse("player:home", args=[campaign_id]))
        request.campaign, request.checks = request.seat.campaign, []
        return view(request, **kwargs)

    return guarded


def turn_away(request: Request, page: str) -> HttpResponse:
    """A page that is open when its link or seat is taken away must stop showing the game."""
    if request.htmx:
        return HttpResponseClientRedirect(page)
    raise Http404


def seat_of(request: HttpRequest, campaign_id: int) -> Seat | None:
    if not (token := request.session.get("seats", {}).get(str(campaign_id))):
        return None
    try:
        seat = Seat.objects.select_related("campaign").get(token=token)
    except Seat.DoesNotExist:
        return None
    return seat if seat.campaign_id == campaign_id and not seat.campaign.hidden_at else None


def seats_of(request: HttpRequest) -> list[Seat]:
    tokens = request.session.get("seats", {}).values()
    return list(
        Seat.objects.filter(token__in=tokens, campaign__hidden_at=None).select_related(
            "campaign", "character"
        )
    )


def remember(request: HttpRequest, seat: Seat) -> None:
    seats = request.session.get("seats", {})
    request.session["seats"] = seats | {str(seat.campaign_id): seat.token}


def fetch(request: CampaignRequest, model: type[StateRow], pk: int) -> StateRow:
    """A row of this campaign's. One that has just gone gets a message, and not a 404."""
    if (row := model.find(request.campaign, pk)) is None:
        raise Http404
    if row.archived:
        raise Refusal(f"That {model._meta.verbose_name} is no longer there.")
    return row


def may_edit(request: CampaignRequest, character_id: int | None) -> bool:
    """A GM may edit anything; a player their own sheet, unless it is locked."""
    if request.seat is None:
        return True
    return plays(request.seat, character_id) and not request.campaign.sheets_locked


def plays(seat: Seat, character_id: int | None) -> bool:
    """Their own character, or a hireling or a beast that they run beside it."""
    if not (character_id and seat.character_id):
        return False
    if character_id == seat.character_id:
        return True
    return Character.objects.filter(pk=character_id, run_by=seat.character_id).exists()


def _checked_again(
    check: Callable[Concatenate[CampaignRequest, _Given], _Found],
) -> Callable[Concatenate[CampaignRequest, _Given], _Found]:
    @wraps(check)
    def noted(request: CampaignRequest, /, *args: _Given.args, **kwargs: _Given.kwargs) -> _Found:
        found = check(request, *args, **kwargs)
        if request.seat:
            request.checks.append(lambda: check(request, *args, **kwargs))
        return found

    return noted


def check_again(request: CampaignRequest, locked: Campaign) -> None:
    """Someone may have acted between a view's checks and the lock."""
    if request.seat is None:
        return
    seat = Seat.objects.filter(pk=request.seat.pk, character=request.seat.character_id)
    if not seat.exists():
        raise Refusal("Your seat has just changed, so nothing was done.")
    read, request.campaign = request.campaign, locked
    try:
        for check in list(request.checks):
            check()
    except PermissionDenied:
        raise Refusal("That has just changed hands, so nothing was done.") from None
    finally:
        request.campaign = read


@_checked_again
def require_edit(request: CampaignRequest, character_id: int | None) -> None:
    if may_edit(request, character_id):
        return
    if plays(cast(Seat, request.seat), character_id):
        raise Refusal("The GM has made sheets read-only.")
    raise PermissionDenied


def own_character(request: CampaignRequest, character_id: int) -> Character:
    character = fetch(request, Character, character_id)
    require_edit(request, character_id)
    return character


@_checked_again
def own_item(request: CampaignRequest, item_id: int) -> Item:
    item = fetch(request, Item, item_id)
    require_edit(request, item.carrier_id)
    return item


@_checked_again
def require_move(request: CampaignRequest, item_id: int, to: int | str) -> None:
    """A player moves what is theirs, and takes what is loose and in reach. The rest is the GM's."""
    item = fetch(request, Item, item_id)
    if request.seat is None:
        return
    own = request.seat.character_id
    afield, outer = request.campaign.is_afield, item.container or item
    near = (Spot.GROUND, Spot.HAULED) if afield else (Spot.STASH,)
    if not item.carrier_id:
        require_edit(request, to if isinstance(to, int) else own)
    elif plays(request.seat, item.carrier_id):
        require_edit(request, item.carrier_id)
    else:
        raise Refusal(f"{outer.character} has {the(item.name)} now.")
    involved = {item.carrier_id, to if isinstance(to, int) else own} - {None}
    present = Character.objects.filter(campaign=request.campaign, status=Status.PRESENT)
    is_near = (item.carrier_id or outer.spot in near) and (isinstance(to, int) or to in near)
    groups = [*present.filter(pk__in=involved).values_list("group", flat=True)]
    is_together = len({*groups, *([] if item.carrier_id else [outer.group_id])}) == 1
    if not (is_near and is_together) or len(groups) < len(involved):
        raise Refusal("That is out of reach from here, or no longer there. Ask the GM.")


@_checked_again
def own_light(request: CampaignRequest, timer_id: int) -> Timer:
    """A GM reaches any timer, and a player the lights that their own characters hold."""
    timer = fetch(request, Timer, timer_id)
    if request.seat:
        if timer.private:
            raise Http404
        if not timer.is_light:
            raise PermissionDenied
        require_edit(request, timer.character_id)
    return timer
