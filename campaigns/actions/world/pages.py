"""Writing pages and revealing them. Only a reveal reaches the feed and the recap."""

from collections.abc import Collection
from typing import Any

from django.db.models import Sum
from django.db.models.functions import Length

from campaigns.actions import edits
from campaigns.actions.world import links, pictures
from campaigns.actions.world.sites import note
from campaigns.journal import Game
from campaigns.models import Character, Event, Page
from campaigns.models.links import Target
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.library.links import key
from rules.engine.words import count, excerpt, listed
from rules.engine.world import writing
from rules.importers.world.notebook import Notebook

Audience = Page.Audience
_ALL_TEXT = Sum(Length("text"), default=0)
_FULL = "A campaign’s pages can hold 20 million characters in all. Remove some first."


def add(game: Game, **values: Any) -> Page:
    _make_room(game, len(values.get("text", "")))
    page = game.create(Page(**values))
    links.store(game, [page], page.author_id)
    note(game, f"adding {page}", "page.added", "A new page: {name}.", name=page.name)
    return page


def _make_room(game: Game, more: int) -> None:
    pages = Page.objects.filter(campaign=game.campaign, archived=False)
    if more > 0 and more + pages.aggregate(n=_ALL_TEXT)["n"] > writing.MAX_ALL_TEXT:
        raise Refusal(_FULL)


def edit(game: Game, page_id: int, **changes: Any) -> None:
    page = game.get(Page, page_id)
    if "text" in changes and page.audience == Audience.GMS:
        # As the editor showed it, so that a rename is not taken for someone else's edit.
        page.text = links.finder(game).renamed(page.text, page.links)
    _change(game, page, {name: edits.fitted(page, name, new) for name, new in changes.items()})


def _change(game: Game, page: Page, values: dict[str, Any], player_id: int | None = None) -> None:
    if not values:
        return
    _make_room(game, len(values.get("text", "")) - len(page.text))
    if "name" in values:
        links.hold(game, Target("page", page.pk, page.name))
    for name, value in values.items():
        setattr(page, name, value)
    links.store(game, [page], player_id)
    note(game, f"the edit of {page}", "page.edited", "Edited: {name}.", name=page.name)


def add_as_player(game: Game, author_id: int, shared: bool = False, **values: Any) -> Page:
    game.depend_on(game.get(Character, author_id), "archived")
    return add(game, author_id=author_id, **_shared_by(author_id, shared), **values)


def _shared_by(author_id: int, shared: bool) -> dict[str, Any]:
    return {"audience": Audience.EVERYONE if shared else Audience.CHOSEN, "readers": [author_id]}


def edit_as_player(game: Game, page_id: int, player_id: int, **changes: Any) -> None:
    """Any secret that a GM has added is kept, at the end."""
    page = _players(game, page_id, player_id)
    if "shared" in changes:
        changes |= _shared_by(player_id, changes.pop("shared"))
    if "text" in changes:
        merged = edits.fitted(Page(text=writing.public(page.text)), "text", changes["text"])
        whole = "\n\n".join([merged, *writing.secrets(page.text)])
        changes["text"] = edits.fitted(page, "text", whole)
    _change(game, page, changes, player_id)


def _players(game: Game, page_id: int, player_id: int) -> Page:
    page = game.get(Page, page_id)
    if not (page.author_id and page.is_open_to(player_id)):
        raise Refusal("That page is no longer there.")
    return page


def remove(game: Game, page_id: int, player_id: int | None = None) -> None:
    page = _players(game, page_id, player_id) if player_id else game.get(Page, page_id)
    page.archived = True
    _retract(game, page)
    note(game, f"removing {page}", "world.removed", "Removed: {name}.", name=page.name)


def reveal(game: Game, page_id: int, readers: Collection[int] = ()) -> None:
    """To the players of those characters, or with none to everyone."""
    page, chosen = game.get(Page, page_id), [game.get(Character, pk) for pk in readers]
    _retract(game, page)
    page.audience = Audience.CHOSEN if chosen else Audience.EVERYONE
    page.readers = [each.pk for each in chosen]
    game.label(f"revealing {page}")
    whom = f"only to {listed(each.name for each in chosen)}" if chosen else ""
    told: dict[str, Any] = {"public": not chosen, "aside": whom, "name": page.name}
    game.log(say(Kind.WORLD, "page.revealed", "Revealed: {name}.", **told))
    game.events[-1].page = page


def hide(game: Game, page_id: int) -> None:
    page = game.get(Page, page_id)
    if page.audience == Audience.GMS:
        raise Refusal("It is hidden already.")
    page.audience, page.readers = Audience.GMS, []
    _retract(game, page)
    note(game, f"hiding {page}", "page.hidden", "Hidden again: {name}.", name=page.name)


def _retract(game: Game, page: Page) -> None:
    """Its title leaves the players' journal with it."""
    for event in Event.objects.filter(page=page, code="page.revealed", public=True):
        game.tracker.watch(event).public = False


def import_all(game: Game, book: Notebook, replace: bool = False) -> None:
    """A note that is here already is skipped. With `replace`, one of its title takes its text."""
    had = {key(each.name): each for each in reversed(game.all(Page)) if not each.author_id}
    new, revised = [], []
    for draft in book.pages:
        old = had.get(key(draft.name))
        if old and old.text == draft.text:
            continue
        if old and replace and old not in revised:
            old.text, old.tags = draft.text, draft.tags or old.tags
            revised.append(old)
        else:
            new.append(Page(**draft._asdict()))
    pictures.keep(game.campaign, list(book.pictures.values()))
    pages = [*revised, *(game.create_all(new) if new else [])]
    if not pages:
        raise Refusal("All of these pages are here already.")
    if sum(len(each.text) for each in game.all(Page)) > writing.MAX_ALL_TEXT:
        raise Refusal(_FULL)
    links.store(game, pages)
    many = count(len(pages), "page")
    note(game, f"importing {many}", "pages.imported", "Imported: {many}.", many=many)


def from_note(game: Game, event_id: int) -> None:
    """A note of the journal becomes a pinned page, for those who could read it."""
    event = Event.objects.get(entry__campaign=game.campaign, pk=event_id)
    if not (event.can_pin and event.entry.standing):
        raise Refusal("Only a note that stands can be pinned, and only once.")
    title = excerpt(writing.as_title(event.text.split("\n")[0]), 60)
    audience = Audience.GMS if event.is_secret else Audience.EVERYONE
    page = add(game, name=title, text=event.text, pinned=True, audience=audience)
    game.tracker.watch(event).page = page
