"""What players know of where they are: the place's words for them, its plain exits, and a map."""

from collections import Counter
from dataclasses import dataclass

from campaigns.models import Campaign, Group
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.player import pages
from campaigns.presenters.world import maps, places
from campaigns.presenters.world.atlas import atlas, visited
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


def _here(campaign: Campaign, group: Group) -> Here:
    world, row = atlas(campaign), places.row_of(campaign, group.place_id)
    things, seen = places.with_things(campaign), visited(campaign)
    drawn = maps.draw(world, row.site_id, seen, [row.pk], things, secrets=False)
    if journey := places.journey(campaign, group):
        return Here("On the way", Words(""), "", journey.how_far, drawn)
    plain = (each for each in world.ends[row.pk] if not each.is_hidden)
    labels = Counter(each.label + " (shut)" * each.is_shut for each in plain)
    ways = listed(f"{label} ×{n}" if n > 1 else label for label, n in labels.items())
    return Here(
        row.name, pages.words(campaign, None, row.players_words, row.links), ways, "", drawn
    )


@cached_by(revision)
def everywhere(campaign: Campaign) -> dict[int | None, Here]:
    """By group."""
    return {group.tag: _here(campaign, group) for group in places.manned(campaign)}
