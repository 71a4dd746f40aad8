"""Bringing in a site from its key, as one entry. A revised key keeps what play did."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from campaigns.actions.world import links, sites, walking
from campaigns.journal import Game
from campaigns.models import Exit, Place, Site
from rules.engine.words import count
from rules.engine.world import layout
from rules.importers.world.draft import ExitDraft, PlaceDraft, SiteDraft
from rules.models import Environment


def import_site(
    game: Game,
    draft: SiteDraft,
    environment: Environment | None,
    environments: Mapping[str, Environment],
    site_id: int | None = None,
) -> Site:
    """`environments` are those that its places name. With `site_id`, that site is revised."""
    site = game.get(Site, site_id) if site_id else game.create(Site())
    site.name, site.notes, site.step = draft.name, draft.notes, draft.step
    site.environment = environment
    places = _places(game, site, draft, environments)
    _exits(game, draft, places)
    links.store(game, [site, *places.values()])
    walking.settle(game)
    wording = "The key of {name} is revised." if site_id else "A new site: {name}."
    detail = count(len(draft.places), "place")
    sites.note(game, f"importing {site}", "site.imported", wording, name=site.name, detail=detail)
    return site


def _places(
    game: Game, site: Site, draft: SiteDraft, environments: Mapping[str, Environment]
) -> dict[str, Place]:
    """Those that the key no longer has are kept, since play may have touched them."""
    rows = {each.key: each for each in sites.places_of(game, site)}
    fixed = {each.key: each.point for each in draft.places if each.point}
    fixed |= {key: (row.x, row.y) for key, row in rows.items()}
    ways = ((way.origin, way.target, way.label) for way in draft.exits if way.target)
    points, new = layout.lay_out([each.key for each in draft.places], ways, fixed), []
    for each in draft.places:
        if (row := rows.get(each.key)) is None:
            x, y = points[each.key]
            new.append(row := Place(site=site, key=each.key, x=x, y=y, shape=each.shape))
        sites.revise(row, _words(each))
        row.environment = environments.get(each.environment.casefold(), row.environment)
    made = game.create_all(new) if new else []
    return {each.key: rows[each.key] for each in draft.places if each.key in rows} | {
        row.key: row for row in made
    }


def _words(place: PlaceDraft) -> dict[str, Any]:
    same = {name: getattr(place, name) for name in ("name", "creatures", "traps", "loot", "safe")}
    return same | {"players_words": place.players, "gm_words": place.gm}


def _exits(game: Game, draft: SiteDraft, places: Mapping[str, Place]) -> None:
    ours, had = {each.pk for each in places.values()}, defaultdict(list)
    for row in game.all(Exit):
        had[frozenset((row.origin_id, row.target_id))].append(row)
    new = []
    for way in draft.exits:
        origin = places[way.origin].pk
        target = places[way.target].pk if way.target else _beyond(game, way)
        if same := had[frozenset((origin, target))]:
            row = same.pop(0)
        else:
            new.append(row := Exit(keyed=True, origin_id=origin, target_id=target, path=way.path))
        _write(row, way, origin)
    dropped = (row for rows in had.values() for row in rows if row.keyed)
    sites.remove_exits(
        game, [row for row in dropped if {row.origin_id, row.target_id} - {None} <= ours]
    )
    if new:
        game.create_all(new)


def _write(row: Exit, way: ExitDraft, origin: int) -> None:
    """The far end of an exit into another site keeps its label."""
    if row.origin_id != origin and row.target_id:
        row.origin_id, row.target_id = row.target_id, row.origin_id
        row.back_label, row.path = row.label, row.path[::-1]
    row.label, row.back_label = way.label, way.back_label or row.back_label
    for name in ("steps", "step", "one_way", "shut", "secret"):
        setattr(row, name, getattr(way, name))


def _beyond(game: Game, way: ExitDraft) -> int | None:
    """The place in another site that it leads to, if this campaign has it."""
    if way.beyond is None:
        return None
    key, name = way.beyond
    named = {each.pk for each in game.all(Site) if each.name == name}
    return next(
        (each.pk for each in game.all(Place) if each.site_id in named and each.key == key), None
    )
