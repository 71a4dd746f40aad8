"""The place where each group of the party is, with all that a GM can do there."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Campaign, Group, Place, Site
from campaigns.presenters.cache import Written, cached_by, revision
from campaigns.presenters.snapshot import roster
from campaigns.presenters.world import maps
from campaigns.presenters.world.atlas import End, atlas, groups, visited
from rules.engine.party import Spot
from rules.engine.words import excerpt, listed, the
from rules.importers.world import playable


class Offer(NamedTuple):
    """Something in the key that one tap plays."""

    kind: str
    line: str
    label: str


class Door(NamedTuple):
    id: int
    label: str
    leads: str
    length: str
    is_hidden: bool
    is_shut: bool
    is_given: bool


class Journey(NamedTuple):
    """Of a group that has stopped between two places."""

    how_far: str
    onward: str
    can_turn: bool


@dataclass(frozen=True, slots=True)
class PlaceView:
    id: int
    group_id: int
    is_main: bool
    key: str
    name: str
    safe: bool
    # The GM's words may need more room than the page has.
    is_wordy: bool
    offers: tuple[Offer, ...]
    tables: tuple[str, ...]
    doors: tuple[Door, ...]
    journey: Journey | None
    # In a split party: who is here, and whether another group is too.
    who: str
    can_rejoin: bool


@dataclass(frozen=True, slots=True)
class Stop:
    place: PlaceView
    site_id: int
    caption: str
    # Groups in one site share the first one's.
    map: maps.Map | None
    group_tag: int | None


def _with_changes(rows: dict[int, Place], written: Written) -> dict[int, Place]:
    """Rows that have been played are at hand, and those that the party has left are let go."""
    here = {row.place_id for row in written.of(Group)}
    latest = rows | {row.pk: row for row in written.of(Place)}
    return {pk: row for pk, row in latest.items() if pk in here} if here else latest


@cached_by(revision, _with_changes)
def _read_so_far(campaign: Campaign) -> dict[int, Place]:
    return {}


def row_of(campaign: Campaign, place_id: int) -> Place:
    if (row := (rows := _read_so_far(campaign)).get(place_id)) is None:
        row = rows[place_id] = Place.objects.get(pk=place_id)
    return row


@cached_by(lambda campaign: (campaign.world_changed_at, _site_ids(campaign)))
def _site_notes(campaign: Campaign) -> dict[int, str]:
    return dict(Site.objects.filter(pk__in=_site_ids(campaign)).values_list("pk", "notes"))


def _site_ids(campaign: Campaign) -> set[int]:
    return {atlas(campaign).places[each.place_id].site_id for each in groups(campaign)}


def manned(campaign: Campaign) -> list[Group]:
    """Without any whose members have all died or left."""
    every, tags = groups(campaign), {each.group_id for each in roster(campaign).party.company}
    return [each for each in every if each.tag in tags] or every[:1]


def starts(campaign: Campaign) -> list[tuple[str, list[tuple[int, str]]]]:
    """By site, where an expedition is likely to start: its first place, and its safe ones."""
    world = atlas(campaign)
    return [
        (site.name, [(n.id, f"{n.key} · {n.name}") for n in nodes if n.safe or n is nodes[0]])
        for site in world.sites.values()
        if (nodes := world.by_site[site.id])
    ]


def last_haven(campaign: Campaign) -> int | None:
    """The place where the party was when it last left a site, if that is safe."""
    last = Group.objects.filter(campaign=campaign, is_main=True).last()
    node = atlas(campaign).places.get(last.place_id) if last else None
    return node.id if node and node.safe else None


def with_things(campaign: Campaign) -> Collection[int | None]:
    return {each.place_id for each in roster(campaign).party.at(Spot.LEFT)}


@cached_by(revision)
def stops(campaign: Campaign) -> list[Stop]:
    if not (every := manned(campaign)):
        return []
    world, seen, found = atlas(campaign), visited(campaign), list[Stop]()
    for group in every:
        site = world.sites[world.places[group.place_id].site_id]
        nodes = world.by_site[site.id]
        caption = f"{site.name} · {sum(each.id in seen for each in nodes)} of {len(nodes)} seen"
        drawn = None
        if site.id not in (each.site_id for each in found):
            here = [e.place_id for e in every if world.places[e.place_id].site_id == site.id]
            drawn = maps.draw(world, site.id, seen, here, with_things(campaign), secrets=True)
        found.append(Stop(_view(campaign, group, every), site.id, caption, drawn, group.tag))
    return found


def _view(campaign: Campaign, group: Group, every: list[Group]) -> PlaceView:
    row, party = row_of(campaign, group.place_id), roster(campaign).party
    company = party.of_group(group.tag).company if every[1:] else []
    return PlaceView(
        id=row.pk,
        group_id=group.pk,
        is_main=group.is_main,
        key=row.key,
        name=row.name,
        safe=row.safe,
        is_wordy=len(row.gm_words) > 400,
        offers=offers(row, _site_notes(campaign).get(row.site_id, "")),
        tables=tuple(each.name for each in playable.tables(row.gm_words)),
        doors=tuple(door(campaign, end, group) for end in atlas(campaign).ends[row.pk]),
        journey=journey(campaign, group),
        who=listed(each.name for each in company),
        can_rejoin=bool(group.at) and sum(each.at == group.at for each in every) > 1,
    )


def offers(row: Place, site_notes: str) -> tuple[Offer, ...]:
    waiting = listed(f"{len(each['foes'])} × {each['name']}" for each in row.survivors)
    found = [Offer("survivors", "", f"Still here: {excerpt(waiting, 50)}")] if waiting else []
    for kind, line in row.offers(site_notes):
        label = playable.creature_name(line) if kind == "creatures" else excerpt(line, 50)
        found.append(Offer(kind, line, f"Trap: {label}" if kind == "traps" else label))
    return tuple(found)


def door(campaign: Campaign, end: End, group: Group | None = None) -> Door:
    world = atlas(campaign)
    far, leads = world.places.get(end.there or 0), "out of the site"
    if far and far.site_id != world.places[end.here].site_id:
        leads = f"to {far.name}, in {world.sites[far.site_id].name}"
    elif far:
        leads = f"{'back to' if far.id in visited(campaign) else 'to'} {far.key}, {far.name}"
    leads += ", one-way" * end.one_way
    is_given = bool(group and group.exit_id == end.id)
    return Door(end.id, end.label, leads, end.length, end.is_hidden, end.is_shut, is_given)


def journey(campaign: Campaign, group: Group) -> Journey | None:
    """It is safe for players: it names only places where they have been."""
    world = atlas(campaign)
    if not (group.progress and (end := world.end(group.place_id, group.exit_id))):
        return None
    far = world.places[end.there].name if end.there and end.there in visited(campaign) else ""
    goal, left = f"to {far}" if far else f"along {the(end.label)}", world.places[end.here].name
    done = group.progress // campaign.seconds(end.step)
    onward = f"back to {left}" if group.returning else goal
    return Journey(f"{done} of {end.length} from {left}, {goal}", onward, not end.one_way)
