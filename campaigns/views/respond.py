"""The few ways in which a campaign's views answer.

A page is drawn whole, or for htmx as just its live part. A post that works redirects back to the
page that it came from, so that no action needs to know which page that is.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any
from urllib.parse import urlsplit, urlunsplit
from uuid import uuid4

from django.core.cache import cache as counts
from django.http import (
    HttpResponse,
    HttpResponseNotAllowed,
    HttpResponseRedirect,
    QueryDict,
)
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from campaigns import access, journal
from campaigns.access import CampaignRequest, Request
from campaigns.forms.base import ActionForm, FormToken
from campaigns.models import Campaign, Seat
from campaigns.presenters import cache
from campaigns.views import as_shown
from rules.engine.errors import Refusal

Action = Callable[..., object]

MAX_PLAYER_POSTS_A_MINUTE = 600


@dataclass(frozen=True, slots=True)
class Frame:
    """What every template knows of the campaign. It is safe for players."""

    name: str
    revision: int
    has_expedition: bool
    has_crew: bool
    has_gear: bool
    is_afield: bool
    archived: bool
    types_dice: bool
    save_names: list[str]

    @classmethod
    def of(cls, campaign: Campaign) -> "Frame":
        return cls(*(getattr(campaign, each.name) for each in fields(cls)))


def draw(request: Request, campaign: Campaign, template: str, /, **context: Any) -> HttpResponse:
    """Rendered without the request, which would carry model instances to a player's template."""
    context.setdefault("source", request.path)
    context |= {
        "frame": Frame.of(campaign),
        "fragment": bool(request.htmx),
        "key": uuid4(),
        # htmx sends the cookie's token, which stays right when a sign-in in another tab changes it.
        "csrf_token": None if request.htmx else get_token(request),
    }
    return render(None, template, context)


def page(request: CampaignRequest, template: str, **context: Any) -> HttpResponse:
    context |= {"side": side(request), "by_gm": request.seat is None}
    if request.seat is None:
        context["seen"] = request.campaign.gm_revision
    return draw(request, request.campaign, template, **context)


def dialog(request: CampaignRequest, template: str, **context: Any) -> HttpResponse:
    if form := context.get("form"):
        # The page behind may have fields of the same names.
        form.auto_id = "dialog_%s"
    if (prompt := context.get("prompt")) and prompt.previews:
        blank = uuid4().hex
        context |= {"shown": request.campaign.revision, "wording": blank}
        response = page(request, template, **context)
        response.content = response.text.replace(blank, as_shown.wording(response))
    else:
        response = page(request, template, **context)
    return reswap(retarget(response, "#dialog"), "morph:innerHTML")  # type: ignore[arg-type]


def side(request: CampaignRequest) -> tuple[str, int]:
    return "player" if request.seat else "gm", request.campaign.pk


def url(request: CampaignRequest, name: str, *args: Any) -> str:
    namespace, campaign_id = side(request)
    return reverse(f"{namespace}:{name}", args=[campaign_id, *args])


def back(request: CampaignRequest) -> HttpResponse:
    """To the page that the post came from, or with `next` to a dialog that stays open."""
    origin = request.htmx.current_url or request.headers.get("Referer", "")
    target = request.POST.get("next") or origin
    if url_has_allowed_host_and_scheme(target, {request.get_host()}) and len(target) < 2000:
        path = urlunsplit(urlsplit(target)._replace(scheme="", netloc="", fragment=""))
        # A form that was a whole page would be sent back to itself.
        if path.startswith(url(request, "home")) and (request.htmx or path != request.path):
            return HttpResponseRedirect(path, status=303)
    return HttpResponseRedirect(url(request, "home"), status=303)


def go(request: Request, address: str) -> HttpResponse:
    """To another page altogether."""
    if request.htmx:
        return HttpResponseClientRedirect(address)
    return HttpResponseRedirect(address, status=303)


def posted(request: Request) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def author(request: CampaignRequest) -> journal.Author:
    if request.seat:
        return journal.Author(str(request.seat), is_gm=False)
    return journal.Author(request.user.username)


@contextmanager
def write(
    request: CampaignRequest, *, play: bool = False, just_read: bool = False
) -> Iterator[journal.Game]:
    """Begin an entry. A `play` form must have seen the last thing that a GM did."""
    token = FormToken(request.POST)
    if not token.is_valid() or (play and token.cleaned_data["seen"] is None):
        raise Refusal("That form is incomplete. Reload the page and try again.")
    if request.seat:
        throttle(request.seat)
    given: dict[str, Any] = token.cleaned_data | ({} if play else {"seen": None})
    with journal.write(request.campaign, author(request), just_read=just_read, **given) as game:
        access.check_again(request, game.campaign)
        yield game


def run_and_render(
    request: CampaignRequest,
    view: Callable[[CampaignRequest], HttpResponse],
    action: Action,
    /,
    **given: Any,
) -> HttpResponse:
    """Run the action and answer with `view`'s page, which saves the usual redirect."""
    read, before = request.campaign, cache.revision(request.campaign)
    with write(request, play=request.seat is None, just_read=True) as game:
        action(game, **given)
    if not (request.htmx and game.entry.pk):
        return back(request)
    # If someone else wrote first, the campaign was read again and the caches are further behind.
    if game.campaign is read:
        cache.advance(before, read, cache.Written(game.entry, game.history, game.changed))
    request.campaign = game.campaign
    return view(request)


def throttle(seat: Seat) -> None:
    key = f"posts:{seat.token}"
    if not counts.add(key, 1, timeout=60) and counts.incr(key) > MAX_PLAYER_POSTS_A_MINUTE:
        raise Refusal("That is too many changes in one minute. Wait a moment.")


def arguments(form: ActionForm) -> dict[str, Any]:
    """For a form with no dialog to show its errors in."""
    if form.is_valid():
        return form.arguments()
    name, errors = next(iter(form.errors.items()))
    raise Refusal(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))


def run_action(
    request: CampaignRequest,
    action: Action,
    form: ActionForm | None = None,
    *,
    play: bool = False,
    **given: Any,
) -> HttpResponse:
    """A button, or a small form on the page. A refusal shows as a notice."""
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    given |= arguments(form) if form else {}
    with write(request, play=play) as game:
        action(game, **given)
    return back(request)


def submit(
    request: CampaignRequest, form: ActionForm, action: Action, *, play: bool = False, **given: Any
) -> bool:
    """Do the action if the form is valid. A refusal becomes one of the form's errors."""
    if not form.is_valid():
        return False
    try:
        with write(request, play=play) as game:
            action(game, **given, **form.arguments())
    except (journal.Repeat, journal.Stale):
        raise
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return not form.errors


@dataclass(frozen=True)
class Prompt:
    """The words of a dialog that holds one form."""

    title: str
    button: str = "Save"
    intro: str = ""
    template: str = "shared/form_dialog.html"
    # It shows what it will do. It then follows the game, and applies only what it showed.
    previews: bool = False


def form_dialog(
    request: CampaignRequest,
    prompt: Prompt,
    form: ActionForm,
    action: Action,
    *,
    play: bool = False,
    **given: Any,
) -> HttpResponse:
    """Show a form in a dialog until its action is done."""
    if submit(request, form, action, play=play, **given):
        return back(request)
    return dialog(request, prompt.template, prompt=prompt, form=form)
