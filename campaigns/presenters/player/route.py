"""The way to safety, as stretches of turns or watches. It uses only what players know."""

from itertools import groupby
from typing import NamedTuple

from campaigns.models import Campaign, Expedition, Group
from campaigns.presenters.world import places
from campaigns.presenters.world.atlas import atlas, routes_home
from rules.engine.words import listed, some, steps
from rules.engine.world.routes import Way
from rules.models import Environment

_MOST_NAMED = 6
_MOST_TURNS = 999


class Stretch(NamedTuple):
    environment: Environment | None
    step: str
    turns: int


class Route(NamedTuple):
    stretches: tuple[Stretch, ...]
    # The place that it ends at, and those on the way. A distance that is set by hand has neither.
    to: str = ""
    by: str = ""

    @property
    def turns(self) -> int:
        return sum(each.turns for each in self.stretches)

    @property
    def length(self) -> str:
        units = dict.fromkeys(each.step for each in self.stretches)
        sums = ((sum(e.turns for e in self.stretches if e.step == step), step) for step in units)
        return listed(steps(*each) for each in sums)


def route_home(campaign: Campaign, expedition: Expedition) -> Route | None:
    """In a split party it is the longest group's. None if one knows no way."""
    if not expedition.in_site:
        return Route(
            (Stretch(expedition.environment, expedition.pace, expedition.from_safety or 0),)
        )
    found = [_of_group(campaign, each) for each in places.manned(campaign)]
    known = [each for each in found if each]
    return max(known, key=lambda each: each.turns) if known and known == found else None


def _of_group(campaign: Campaign, group: Group) -> Route | None:
    world, routes = atlas(campaign), routes_home(campaign)
    end = world.end(group.place_id, group.exit_id) if group.progress else None
    # Each start is the seconds to a place, from which a known route may go on.
    starts = [] if end and end.one_way else [(group.progress, group.place_id)]
    if end and end.there:
        starts.append((end.steps * campaign.seconds(end.step) - group.progress, end.there))
    if not (known := [each for each in starts if each[1] in routes.seconds]):
        return None
    seconds, start = min(known, key=lambda each: each[0] + routes.seconds[each[1]])
    first = []
    if end:
        turns = -(-seconds // campaign.seconds(end.step))
        first.append(Stretch(world.environment_of(group.place_id), end.step, max(1, turns)))
    return along(campaign, start, routes.start_at(start) or [], first)


def along(campaign: Campaign, start: int, ways: list[Way], first: list[Stretch]) -> Route:
    """`first` is what lies between the party and `start`."""
    world, stretches = atlas(campaign), list(first)
    for way in ways:
        end = world.end(way.origin, way.exit_id)
        assert end
        stretches.append(Stretch(world.environment_of(way.origin), end.step, end.steps))
    joined = (
        Stretch(environment, step, min(_MOST_TURNS, sum(each.turns for each in run)))
        for (environment, step), run in groupby(stretches, lambda e: (e.environment, e.step))
    )
    *by, to = (world.places[pk].name for pk in (start, *(way.target for way in ways)))
    by = by if first else by[1:]
    return Route(tuple(joined), to, some(by, _MOST_NAMED))
