"""What the last expedition found, and what friction cost it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Event, Expedition, Involvement, Item
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.player.feed import public_events
from campaigns.presenters.player.loose import with_contents
from campaigns.presenters.snapshot import roster
from rules.engine.events import Kind
from rules.engine.party import ItemKind, Party, Spot
from rules.engine.words import duration

_COUNTED = (
    "item.marred",
    "item.depleted",
    "item.damaged",
    "item.broken",
    "item.torn",
    "coins.found",
    "character.set",
)


_Told = list[tuple[str, int | None, dict[str, Any]]]


class Find(NamedTuple):
    id: int
    name: str
    value: int
    worth: int
    # It was kept from an earlier expedition.
    is_old: bool
    is_sold: bool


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
    left: tuple[str, ...]
    left_worth: int

    @property
    def found(self) -> int:
        return sum(each.value for each in self.treasure if not each.is_old)

    @property
    def worth(self) -> int:
        return sum(each.worth for each in self.treasure)

    @property
    def can_sell(self) -> bool:
        return not all(each.is_sold for each in self.treasure)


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
    party = roster(campaign).party
    leaving = _items_in(events.filter(code="item.left"))
    left = [item for item in party.at(Spot.LEFT) if item.id in leaving]
    met = events.filter(kind=Kind.ENCOUNTER) & public_events()
    return Haul(
        left=tuple(with_contents(party, item).name for item in left),
        left_worth=sum(each.worth for item in left for each in (item, *party.contents(item))),
        expedition_id=last.pk,
        name=last.name,
        turns=last.turn,
        lasted=duration(last.seconds),
        meetings=met.exclude(code="waived").count(),
        treasure=_treasure(campaign, party, last),
        coins=_sum(told, "coins.found", "amount") + _picked_up(told),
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


def _treasure(campaign: Campaign, party: Party, last: Expedition) -> tuple[Find, ...]:
    """What came home, whether or not it has been sold since."""
    ended = campaign.entries.filter(expedition=last).order_by("id").values_list("pk").last()
    since = Event.objects.filter(entry__campaign=campaign, entry__gt=ended[0] if ended else 0)
    sales = _items_in(since.filter(code="item.sold", entry__standing=True))
    sold = (row.as_value() for row in Item.objects.filter(pk__in=sales))
    came = [item for item in (*party.within_reach, *sold) if item.kind == ItemKind.TREASURE]
    earlier = Q(item__in=[item.id for item in came], entry__expedition__lt=last.pk)
    old = {*Event.objects.filter(earlier).values_list("item", flat=True)}
    old |= {*Involvement.objects.filter(earlier).values_list("item", flat=True)}
    return tuple(
        Find(item.id, party.describe(item), item.value, item.worth, item.id in old, item.archived)
        for item in sorted(came, key=lambda item: item.id)
    )


def _items_in(events: QuerySet[Event]) -> set[int | None]:
    others = Involvement.objects.filter(event__in=events).values_list("item", flat=True)
    return {*events.values_list("item", flat=True), *others}


def _picked_up(told: _Told) -> int:
    """Coins that were written on a sheet by hand, less those that were struck off again."""
    by_hand = [each for each in told if each[2].get("number") == "coins"]
    return max(0, _sum(by_hand, "character.set", "now") - _sum(by_hand, "character.set", "was"))
