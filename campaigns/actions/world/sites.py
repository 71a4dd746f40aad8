"""Writing a site by hand. Edits are bookkeeping, and stay out of the feed and the recap."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from difflib import get_close_matches
from itertools import count
from typing import Any

from django.db.models import Q

from campaigns.actions import edits
from campaigns.actions.party import groups
from campaigns.actions.world import links, walking
from campaigns.journal import Game
from campaigns.models import Exit, Place, Site, State, Step
from campaigns.models.links import Target
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.party import Spot
from rules.engine.world import compass, layout

# Past this many characters, two lines are not compared for likeness.
_LONGEST_COMPARED = 300


def note(game: Game, label: str, code: str, wording: str, **values: Any) -> None:
    game.label(label)
    game.log(say(Kind.WORLD, code, wording, public=False, routine=True, **values))


def places_of(game: Game, site: Site) -> list[Place]:
    return [each for each in game.all(Place) if each.site_id == site.pk]


def add_site(game: Game, **values: Any) -> Site:
    site = game.create(Site(**values))
    links.store(game, [site])
    note(game, f"adding {site}", "site.added", "A new site: {name}.", name=site.name)
    return site


def add_place(game: Game, site_id: int, key: str = "", **values: Any) -> Place:
    return _add_place(game, game.get(Site, site_id), key, [], **values)


def _add_place(
    game: Game, site: Site, key: str, ways: list[tuple[int, int, str]], **values: Any
) -> Place:
    """In `ways`, the new place's id is 0."""
    others = places_of(game, site)
    taken = {each.key for each in others}
    key = key or next(str(n) for n in count(1) if str(n) not in taken)
    _claim_key(others, key)
    x, y = layout.lay_out([0], ways, {each.pk: (each.x, each.y) for each in others})[0]
    values["name"] = values.get("name") or f"Room {key}"
    game.depend_on(site, "archived")
    place = game.create(Place(site=site, key=key, x=x, y=y, **values))
    links.store(game, [place])
    note(game, f"adding {place.name}", "place.added", "A new place: {name}.", name=str(place))
    return place


def _claim_key(others: Iterable[Place], key: str) -> None:
    if taken := next((each for each in others if each.key.casefold() == key.casefold()), None):
        raise Refusal(f"{taken.name} has the key {key} already.")


def add_exit(game: Game, place_id: int, to: int | None, name: str = "", **values: Any) -> None:
    """`to` is a place's id, 0 for a new place called `name`, or None to leave the site."""
    origin, label = game.get(Place, place_id), values.get("label", "")
    if to == place_id:
        raise Refusal("An exit leads to another place.")
    if to and game.get(Place, to).site_id == origin.site_id:
        _lay_out_the_rest(game, origin.site, (place_id, to, label))
    if to == 0:
        site = game.get(Site, origin.site_id)
        to = _add_place(game, site, "", [(place_id, 0, label)], name=name).pk
    for end in filter(None, (place_id, to)):
        game.depend_on(game.get(Place, end), "archived")
    if to and not values.get("step") and game.get(Place, to).site.step != origin.site.step:
        # The way between a region and a dungeon is a door, and not a march.
        values["step"] = Step.TURN
    way = game.create(
        Exit(origin=origin, target_id=to, back_label=compass.reverse(label), **values)
    )
    note(game, f"adding the {way}", "exit.added", "A new exit from {name}.", name=str(origin))


def _lay_out_the_rest(game: Game, site: Site, new: tuple[int, int, str]) -> None:
    """Places that no exit led to were put anywhere. Those dragged, drawn or visited stay."""
    places = {each.pk: each for each in places_of(game, site)}
    ways = [
        (way.origin_id, way.target_id, way.label)
        for way in game.all(Exit)
        if way.origin_id in places and way.target_id and way.target_id in places
    ]
    placed = layout.joined_to(next(iter(places)), (way[:2] for way in ways))
    if set(new[:2]) <= placed:
        return
    fixed = {
        pk: (each.x, each.y)
        for pk, each in places.items()
        if pk in placed or each.visited or each.shape or not layout.is_on_grid((each.x, each.y))
    }
    for pk, point in layout.lay_out(list(places), [*ways, new], fixed).items():
        places[pk].x, places[pk].y = point


def edit(game: Game, model: type[State], pk: int, **changes: Any) -> None:
    """A site, a place or an exit."""
    row = game.get(model, pk)
    if isinstance(row, Place) and changes.get("key", row.key) != row.key:
        _claim_key((each for each in places_of(game, row.site) if each != row), changes["key"])
    if isinstance(row, Place | Site) and "name" in changes:
        links.hold(game, Target(model.__name__.lower(), pk, row.name))
    if changes:
        revise(row, {name: edits.fitted(row, name, value) for name, value in changes.items()})
        links.store(game, [row] if isinstance(row, Place | Site) else [])
        walking.settle(game)
        note(game, f"the edit of {row}", "world.edited", "Edited: {name}.", name=str(row))


def revise(row: State, values: dict[str, Any]) -> None:
    """A line that has been played stays played, though its wording is corrected."""
    for name, value in values.items():
        if isinstance(row, Place) and name in ("creatures", "traps", "loot"):
            row.used = _reworded(
                row.used, name, getattr(row, name).splitlines(), value.splitlines()
            )
        setattr(row, name, value)


def _reworded(used: list[str], kind: str, was: list[str], now: list[str]) -> list[str]:
    new = [line for line in now if line not in was and len(line) < _LONGEST_COMPARED][:20]
    gone = (line for line in was if line not in now and f"{kind}:{line}" in used)
    alike = (each for line in gone for each in get_close_matches(line, new, 1, cutoff=0.7))
    return list(dict.fromkeys([*used, *(f"{kind}:{each.strip()}" for each in alike)]))


def remove_site(game: Game, site_id: int) -> None:
    site = game.get(Site, site_id)
    _remove_places(game, [each.pk for each in places_of(game, site)])
    site.archived = True
    note(game, f"removing {site}", "world.removed", "Removed: {name}.", name=site.name)


def remove_place(game: Game, place_id: int) -> None:
    name = str(game.get(Place, place_id))
    _remove_places(game, [place_id])
    note(game, f"removing {name}", "world.removed", "Removed: {name}.", name=name)


def _remove_places(game: Game, ids: Collection[int]) -> None:
    if any(each.place_id in ids for each in groups.every(game)):
        raise Refusal("The party is there. Move it on first, or end the expedition.")
    ways = Exit.objects.filter(Q(origin__in=ids) | Q(target__in=ids), archived=False)
    remove_exits(game, [game.tracker.watch(each) for each in ways])
    for pk in ids:
        game.get(Place, pk).archived = True
    # Nobody can walk back to what was left there, so the GM can say that they are back at it.
    party = game.party
    if left := [replace(e, place_id=None) for e in party.at(Spot.LEFT) if e.place_id in ids]:
        game.party = party.with_items(*left)


def remove_exit(game: Game, exit_id: int) -> None:
    remove_exits(game, [way := game.get(Exit, exit_id)])
    note(game, f"removing the {way}", "world.removed", "Removed: the {name}.", name=str(way))


def remove_exits(game: Game, ways: list[Exit]) -> None:
    for group in (each for each in groups.every(game) if each.exit_id in {w.pk for w in ways}):
        if group.progress:
            raise Refusal("The party is on that way. Let it arrive, or turn it back, first.")
        group.exit = None
    for way in ways:
        way.archived = True
