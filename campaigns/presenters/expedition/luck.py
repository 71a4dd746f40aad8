"""A campaign's luck: what its checks have rolled against what they should, and who has paid."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q

from campaigns.models import Campaign, Event, PoolRoll
from campaigns.models.checks import as_thrown
from rules.engine import odds, procedures, results
from rules.engine.events import Kind, Tone
from rules.engine.procedures import Procedure
from rules.engine.results import Result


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
    columns = ("house_rules", "before", "faces")
    alike = history.order_by().values_list(*columns).annotate(times=Count("id"))
    rolled, throws = Counter[Result](), Counter[Procedure]()
    for stored, before, faces, times in alike:
        procedure = as_thrown(stored, before, faces)
        throws[procedure] += times
        for result, extras in procedure.read(tuple(faces)).items():
            rolled[result] += results.times(result, extras) * times
    expected: dict[Result, float] = defaultdict(float)
    for procedure, times in throws.items():
        for result, mean in odds.next_step(procedure).expected.items():
            expected[result] += float(mean) * times
    name = procedures.of(campaign.rules).name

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
        throws.total(),
        [Tally(name(result), rolled[result], expected[result]) for result in sorted(expected)],
        list(victims.order_by("-all", "character")[:8]),
        list(items.order_by("-all", "item")[:8]),
    )
