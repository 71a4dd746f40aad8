"""What players know of where they are: the place's words for them, its plain exits, and a map."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.models import Campaign, Group
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.player import pages
from campaigns.presenters.world import maps, places
from campaigns.presenters.world.atlas import End, atlas, visited
from campaigns.presenters.world.words import Words
from rules.engine.words import listed


@dataclass(frozen=True, slots=True)
class Here:
    name: str
    words: Words
    ways: str
    # Between two places, in place of the words and the ways.
    journey: str
    map: maps.Map


def _ways(ends: Iterable[End]) -> str:
    """A drawn corridor that forks is several exits, but players see one opening."""
    openings = defaultdict(list)
    for end in ends:
        name = end.label.partition(", then ")[0] if end.path else end.label
        openings[name, tuple(end.path[0]) if end.path else end.id].append(end.is_shut)
    labels = Counter(name + " (shut)" * all(shut) for (name, _), shut in openings.items())
    return listed(f"{label} ×{n}" if n > 1 else label for label, n in labels.items())


def _here(campaign: Campaign, group: Group) -> Here:
    world, row = atlas(campaign), places.row_of(campaign, group.place_id)
    things, seen = places.with_things(campaign), visited(campaign)
    drawn = maps.draw(world, row.site_id, seen, [row.pk], things, secrets=False)
    if journey := places.journey(campaign, group):
        return Here("On the way", Words(""), "", journey.how_far, drawn)
    ways = _ways(each for each in world.ends[row.pk] if not each.is_hidden)
    return Here(
        row.name, pages.words(campaign, None, row.players_words, row.links), ways, "", drawn
    )


@cached_by(revision)
def everywhere(campaign: Campaign) -> dict[int | None, Here]:
    """By group."""
    return {group.tag: _here(campaign, group) for group in places.manned(campaign)}
