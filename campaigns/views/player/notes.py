"""The pages that a player reads and writes. One that is hidden from them is a 404."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.world import pages
from campaigns.forms.world.pages import NewPlayersPageForm, PlayersPageForm
from campaigns.models import Page
from campaigns.presenters.player import pages as presenter
from campaigns.views.player.layout import own_id, page
from campaigns.views.respond import Prompt, back, dialog, go, posted, submit, url, write
from rules.engine.world import writing

_EDITOR = "shared/page_form.html"


def _readable(request: CampaignRequest, page_id: int) -> Page | None:
    row = Page.find(request.campaign, page_id)
    return row if row and not row.archived and row.is_open_to(own_id(request)) else None


def _writer(request: CampaignRequest) -> int:
    if (character_id := own_id(request)) is None:
        raise PermissionDenied
    return character_id


def _editable(request: CampaignRequest, page_id: int) -> Page:
    if not ((row := _readable(request, page_id)) and row.author_id):
        raise Http404
    return row


def overview(request: CampaignRequest) -> HttpResponse:
    listed = presenter.by_title(request.campaign, own_id(request))
    return page(request, "player/notes.html", "notes", pages=listed)


def show(request: CampaignRequest, page_id: int) -> HttpResponse:
    if (row := _readable(request, page_id)) is None:
        return access.turn_away(request, url(request, "pages"))
    reading = presenter.reading(request.campaign, own_id(request), row)
    return page(request, "player/note.html", "notes", reading=reading)


def add(request: CampaignRequest) -> HttpResponse:
    form, author_id = NewPlayersPageForm(posted(request)), _writer(request)
    if submit(request, form, pages.add_as_player, author_id=author_id):
        made = Page.objects.filter(campaign=request.campaign, author=author_id).latest("id")
        return go(request, url(request, "page", made.pk))
    return dialog(request, _EDITOR, prompt=Prompt("A new page"), form=form)


def edit(request: CampaignRequest, page_id: int) -> HttpResponse:
    row, player_id = _editable(request, page_id), _writer(request)
    is_shared = row.audience == Page.Audience.EVERYONE
    shown = {"name": row.name, "text": writing.public(row.text), "shared": is_shared}
    form, is_theirs = PlayersPageForm(posted(request), initial=shown), player_id in row.readers
    if not is_theirs:
        form.leave_out("shared")
    if submit(request, form, pages.edit_as_player, page_id=page_id, player_id=player_id):
        return back(request)
    prompt = Prompt(f"Edit {row.name}")
    return dialog(request, _EDITOR, prompt=prompt, form=form, removable=is_theirs and page_id)


@require_POST
def remove(request: CampaignRequest, page_id: int) -> HttpResponse:
    if _writer(request) not in _editable(request, page_id).readers:
        raise PermissionDenied
    with write(request) as game:
        pages.remove(game, page_id, own_id(request))
    return go(request, url(request, "pages"))


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("pages/", overview, "pages"),
    ("pages/new/", add, "add-page"),
    ("pages/<int:page_id>/", show, "page"),
    ("pages/<int:page_id>/edit/", edit, "edit-page"),
    ("pages/<int:page_id>/remove/", remove, "remove-page"),
]
