"""What the last expedition found, and what friction cost it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q

from campaigns.models import Campaign, Event, Expedition, Involvement
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.snapshot import roster
from rules.engine.events import Kind
from rules.engine.expedition.breather import within_reach
from rules.engine.party import ItemKind, Party
from rules.engine.words import duration

_COUNTED = (
    "item.marred",
    "item.depleted",
    "item.damaged",
    "item.broken",
    "item.torn",
    "coins.found",
)


_Told = list[tuple[str, int | None, dict[str, Any]]]


class Find(NamedTuple):
    id: int
    name: str
    value: int
    worth: int
    # It was kept from an earlier expedition.
    is_old: bool


@dataclass(frozen=True, slots=True)
class Haul:
    expedition_id: int
    name: str
    turns: int
    lasted: str
    meetings: int
    treasure: tuple[Find, ...]
    coins: int
    marred: int
    uses_lost: int
    damaged: tuple[str, ...]
    broken: tuple[str, ...]

    @property
    def found(self) -> int:
        return sum(each.value for each in self.treasure if not each.is_old)

    @property
    def worth(self) -> int:
        return sum(each.worth for each in self.treasure)


@cached_by(revision)
def haul(campaign: Campaign) -> Haul | None:
    """Between expeditions, once there has been one."""
    if campaign.expedition_id or not campaign.has_expedition:
        return None
    if (last := Expedition.objects.filter(campaign=campaign, archived=False).last()) is None:
        return None
    events = Event.objects.filter(entry__expedition=last, entry__standing=True)
    told: _Told = list(events.filter(code__in=_COUNTED).values_list("code", "item", "values"))
    broken = _names(told, "item.broken")
    damaged = _names(told, "item.damaged") | _names(told, "item.torn")
    return Haul(
        expedition_id=last.pk,
        name=last.name,
        turns=last.turn,
        lasted=duration(last.seconds),
        meetings=events.filter(kind=Kind.ENCOUNTER).exclude(code="waived").count(),
        treasure=_treasure(roster(campaign).party, last),
        coins=_sum(told, "coins.found", "amount"),
        marred=_sum(told, "item.marred", "was") - _sum(told, "item.marred", "now"),
        uses_lost=sum(code == "item.depleted" for code, _, _ in told),
        damaged=tuple(name for pk, name in damaged.items() if pk not in broken),
        broken=tuple(broken.values()),
    )


def _sum(told: _Told, wanted: str, name: str) -> int:
    numbers = (values.get(name) for code, _, values in told if code == wanted)
    return sum(each for each in numbers if isinstance(each, int))


def _names(told: _Told, wanted: str) -> dict[int | None, str]:
    return {item: str(values.get("item", "")) for code, item, values in told if code == wanted}


def _treasure(party: Party, last: Expedition) -> tuple[Find, ...]:
    held = [item for item in within_reach(party) if item.kind == ItemKind.TREASURE]
    earlier = Q(item__in=[item.id for item in held], entry__expedition__lt=last.pk)
    old = {*Event.objects.filter(earlier).values_list("item", flat=True)}
    old |= {*Involvement.objects.filter(earlier).values_list("item", flat=True)}
    return tuple(
        Find(item.id, party.describe(item), item.value, item.worth, item.id in old) for item in held
    )
