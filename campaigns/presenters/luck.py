"""A campaign's luck: what its pool has rolled against what it should have, and who has paid."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q

from campaigns.models import Campaign, Event, PoolRoll
from campaigns.models.checks import stored_rules
from rules.engine import odds, pool
from rules.engine.events import Kind, Tone
from rules.engine.pool import Face


class Tally(NamedTuple):
    name: str
    rolled: int
    expected: float


@dataclass(frozen=True, slots=True)
class Luck:
    rolls: int
    tallies: list[Tally]
    victims: list[Any]
    items: list[Any]


def luck(campaign: Campaign) -> Luck:
    history = PoolRoll.objects.filter(expedition__campaign=campaign, entry__standing=True)
    alike = history.order_by().values_list("house_rules", "faces").annotate(times=Count("id"))
    rolls, rolled, expected = 0, Counter[Face](), dict.fromkeys(Face, 0.0)
    for stored, faces, times in alike:
        rules, rolls = stored_rules(stored), rolls + times
        for face, events in odds.events_in(pool.read(faces, rules)).items():
            rolled[face] += events * times
        for face, mean in odds.one_roll(len(faces), rules).events.items():
            expected[face] += float(mean) * times

    harm = Event.objects.filter(entry__campaign=campaign, entry__standing=True, tone=Tone.HARM)
    victims = (
        harm.filter(kind__in=(Kind.GRIND, Kind.INVENTORY), character__isnull=False)
        .values("character", "character__name")
        .annotate(all=Count("id"), grinds=Count("id", filter=Q(kind=Kind.GRIND)))
        .annotate(mishaps=Count("id", filter=Q(kind=Kind.INVENTORY)))
    )
    items = (
        harm.filter(kind=Kind.INVENTORY, item__isnull=False)
        .values("item", "item__name")
        .annotate(all=Count("id"), owner=Max("character__name"))
    )
    return Luck(
        rolls,
        [Tally(face.name.title(), rolled[face], expected[face]) for face in Face],
        list(victims.order_by("-all", "character")[:8]),
        list(items.order_by("-all", "item")[:8]),
    )
