"""Storing what each link in a row's words leads to."""

from collections.abc import Iterable
from typing import cast

from campaigns.journal import Game
from campaigns.models import Page, Place, Site, links
from campaigns.models.links import Finder, Target
from campaigns.models.pages import Linking
from rules.engine.errors import Refusal
from rules.engine.library.links import key
from rules.engine.world import writing


def finder(game: Game, player_id: int | None = None) -> Finder:
    """For a GM, or for the player of that character."""
    if player_id:
        return Finder(links.open_to_player(game.campaign, player_id))
    owner_id = game.campaign.owner_id
    return Finder(links.in_campaign(game.campaign), lambda: links.in_library(owner_id))


def store(game: Game, rows: Iterable[Linking], player_id: int | None = None) -> None:
    """A link that was there before keeps leading where it did, under its old name or its new."""
    linking = [(row, names) for row in rows if (names := writing.linked(row.words)) or row.links]
    found = finder(game, player_id) if linking else None
    for row, names in linking:
        assert found
        if len(names) > writing.MAX_LINKS:
            raise Refusal(f"{row} links to more than {writing.MAX_LINKS:,} names. Split it up.")
        targets = filter(None, (found.find(name, row.links) for name in row.links))
        had = {key(each.name): each.ref for each in targets} | row.links
        row.links = {name: _ref(found.find(name, had), had.get(name, "")) for name in names}


def _ref(target: Target | None, was: str) -> str:
    return target.ref if target else was


def hold(game: Game, target: Target) -> None:
    """Before a rename: the links that were written before it existed are tied to it."""
    name = key(target.name)
    for model in (Page, Place, Site):
        rows = model.objects.filter(campaign=game.campaign, archived=False)
        for pk, stored in rows.values_list("pk", "links"):
            if stored.get(name) == "":
                cast(Linking, game.get(model, pk)).links = stored | {name: target.ref}
