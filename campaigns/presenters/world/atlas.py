"""Every place and exit without its words. It is kept until one of them is changed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaigns.models import Campaign, Exit, Group, Place, Site, Step
from campaigns.presenters import cache
from campaigns.presenters.cache import Written, cached_by, revision
from rules.engine.words import steps
from rules.engine.world.routes import Routes, Way
from rules.models import Environment


class SiteNode(NamedTuple):
    id: int
    name: str
    step: str
    environment_id: int | None
    picture: str


class Node(NamedTuple):
    id: int
    site_id: int
    key: str
    name: str
    safe: bool
    environment_id: int | None
    x: int
    y: int
    shape: list[int]
    pin: list[int]


class End(NamedTuple):
    """An exit, from one of its ends."""

    id: int
    here: int
    there: int | None
    label: str
    steps: int
    step: str
    one_way: bool
    is_hidden: bool
    is_shut: bool
    path: list[list[int]]

    @property
    def length(self) -> str:
        return steps(self.steps, self.step)


@dataclass(frozen=True, eq=False)
class Atlas:
    sites: dict[int, SiteNode]
    places: dict[int, Node]
    # By place: the exits that can be taken from it.
    ends: dict[int, list[End]]
    environments: dict[int, Environment]

    @cached_property
    def by_site(self) -> dict[int, list[Node]]:
        found = defaultdict(list)
        for node in self.places.values():
            found[node.site_id].append(node)
        return found

    def end(self, place_id: int, exit_id: int | None) -> End | None:
        return next((each for each in self.ends[place_id] if each.id == exit_id), None)

    def environment_of(self, place_id: int) -> Environment | None:
        node = self.places[place_id]
        return self.environments.get(
            node.environment_id or self.sites[node.site_id].environment_id or 0
        )


@cached_by(lambda campaign: campaign.world_changed_at)
def atlas(campaign: Campaign) -> Atlas:
    live = {"campaign": campaign, "archived": False}
    sites = {
        row[0]: SiteNode(*row) for row in Site.objects.filter(**live).values_list(*SiteNode._fields)
    }
    rows = Place.objects.filter(**live, site__in=sites).values_list(*Node._fields)
    places = {row[0]: Node(*row) for row in rows}
    ends: dict[int, list[End]] = {pk: [] for pk in places}
    for way in Exit.in_play(campaign):
        if way.origin_id in places and (way.target_id is None or way.target_id in places):
            for end in _ends(way, way.step or sites[places[way.origin_id].site_id].step):
                ends[end.here].append(end)
    used = {e.environment_id for e in sites.values()} | {e.environment_id for e in places.values()}
    return Atlas(sites, places, ends, Environment.objects.in_bulk(used - {None}))


def _ends(way: Exit, step: str) -> Iterator[End]:
    traits = way.steps, step, way.one_way, way.secret and not way.found, way.shut and not way.opened
    yield End(way.pk, way.origin_id, way.target_id, way.label_at(way.origin_id), *traits, way.path)
    if way.target_id and not way.one_way:
        label = way.label_at(way.target_id)
        yield End(way.pk, way.target_id, way.origin_id, label, *traits, way.path[::-1])


def _with_visits(seen: frozenset[int], written: Written) -> frozenset[int]:
    changed = {row.pk for row in written.of(Place) if row.visited != (row.pk in seen)}
    return seen ^ changed if changed else seen


@cached_by(revision, _with_visits)
def visited(campaign: Campaign) -> frozenset[int]:
    rows = Place.objects.filter(campaign=campaign, visited=True)
    return frozenset(rows.order_by().values_list("pk", flat=True))


def groups(campaign: Campaign) -> list[Group]:
    """The main one first."""
    if not campaign.in_site:
        return []
    rows = (each for each in cache.rows(Group, campaign) if each.place_id in atlas(campaign).places)
    return sorted(rows, key=lambda each: not each.is_main)


def _known(campaign: Campaign) -> object:
    return atlas(campaign), visited(campaign), tuple(map(campaign.seconds, Step.values))


@cached_by(_known)
def known_ways(campaign: Campaign) -> list[Way]:
    """The open exits between places where the party has been."""
    ends, seen = atlas(campaign).ends, visited(campaign)
    lengths = {step: campaign.seconds(step) for step in Step.values}
    return [
        Way(end.id, end.here, end.there, end.steps * lengths[end.step])
        for pk in seen
        for end in ends.get(pk, ())
        if end.there and end.there in seen and not (end.is_hidden or end.is_shut)
    ]


@cached_by(_known)
def routes_home(campaign: Campaign) -> Routes:
    places = atlas(campaign).places
    havens = (pk for pk in visited(campaign) if pk in places and places[pk].safe)
    return Routes(known_ways(campaign), havens)
