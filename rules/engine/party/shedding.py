"""The cheapest things to leave behind, to bring base friction down."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.engine.party import Item, ItemKind, Party, Wear, lights
from rules.engine.party.friction import Friction
from rules.engine.party.sheet import Sheet, heavy_loads, sheet

# Gear with no price ranks with middling gear, and not as free.
_UNKNOWN_PRICE = 10


@dataclass(frozen=True, slots=True)
class Shed:
    # Base friction without them.
    base: int
    # A container goes with what is in it, and `worth` counts that.
    items: tuple[Item, ...]
    worth: int
    # How many of them have no price, and so are not counted in that.
    unpriced: int
    # "light" and "food", if none would be left.
    last: tuple[str, ...]


def sheds(party: Party, prices: Mapping[str, int], friction: Friction) -> list[Shed]:
    """The cheapest way to each lower base friction, unless going lower still costs no more.

    Treasure counts at what it is worth now, and gear at its price, by its name in lower case.
    """
    appraiser = _Appraiser(party, prices)
    sheets = [sheet(party, each) for each in party.adventurers]
    laden = [_relief(each, appraiser) for each in sheets if each.burden]
    reliefs = sorted(filter(None, laden), key=appraiser.rank)
    loads = heavy_loads(party)
    cheapest: dict[int, list[Item]] = {}
    for relieved in range(len(reliefs) + 1):
        still = len(laden) - relieved
        for left in ([], loads):
            base = friction.dice((still > 0, still * 2 > len(sheets), left != loads))
            items = [*left, *(item for each in reliefs[:relieved] for item in each)]
            cheapest[base] = min(cheapest.get(base, items), items, key=appraiser.rank)
    found: list[Shed] = []
    for base, items in sorted(cheapest.items()):
        if items and not (found and appraiser.rank(list(found[-1].items)) <= appraiser.rank(items)):
            found.append(
                Shed(
                    base,
                    tuple(items),
                    appraiser.worth(items),
                    appraiser.unpriced(items),
                    appraiser.last(items),
                )
            )
    return found[::-1]


@dataclass(frozen=True)
class _Appraiser:
    party: Party
    prices: Mapping[str, int]

    def whole(self, items: Iterable[Item]) -> list[Item]:
        """With whatever is in them."""
        every = (each for item in items for each in (item, *self.party.contents(item)))
        return list({each.id: each for each in every}.values())

    def worth(self, items: Iterable[Item]) -> int:
        return sum(map(self._worth, self.whole(items)))

    def _worth(self, item: Item) -> int:
        if item.kind == ItemKind.TREASURE:
            return item.worth
        price = 0 if item.wear == Wear.BROKEN else self.prices.get(item.name.casefold(), 0)
        return price * item.uses // item.max_uses if item.max_uses else price

    def unpriced(self, items: Iterable[Item]) -> int:
        gear = (each for each in self.whole(items) if each.kind != ItemKind.TREASURE)
        return sum(not self.prices.get(each.name.casefold()) for each in gear)

    def last(self, items: Iterable[Item]) -> tuple[str, ...]:
        going = {each.id for each in self.whole(items)}
        return tuple(name for name, ids in self._supplies if ids and ids <= going)

    @cached_property
    def _supplies(self) -> list[tuple[str, set[int]]]:
        food = {item.id for item in self.party.travelling if item.is_ration}
        light = {item.id for item in lights.can_be_lit(self.party)}
        lamps = {item.id for item in lights.lamps(self.party)}
        if all(self.party.items[pk].light_part for pk in light):
            return [("food", food), ("light", light), ("lamp", lamps if light else set())]
        return [("food", food), ("light", light)]

    def rank(self, items: list[Item]) -> tuple[int, ...]:
        """The last light and food go last. At one price, keep what may be needed, and the most."""
        whole = self.whole(items)
        worth = self.worth(items) + _UNKNOWN_PRICE * self.unpriced(items)
        return len(self.last(items)), worth, sum(map(_is_needed, whole)), len(whole)


def _is_needed(item: Item) -> bool:
    uses = (item.damage, item.armor, item.is_ration, item.burn_minutes, item.light_part)
    return any(uses) and item.wear != Wear.BROKEN


def _relief(laden: Sheet, appraiser: _Appraiser) -> list[Item]:
    """What one must leave to be no longer fully encumbered, or nothing if that cannot be."""
    bulky = [
        item
        for item in laden.items
        if (item.is_armor and item.worn) or (item.is_sack and item.in_hand)
    ]
    inside = {each.id for each in appraiser.whole(bulky)}
    spilling = {slot.item.id: slot.item for slot in laden.slots if slot.item and slot.spilling}
    must = bulky + [item for pk, item in spilling.items() if pk not in inside]
    return min(_freeing_a_slot(laden, must, appraiser), key=appraiser.rank, default=[])


def _freeing_a_slot(laden: Sheet, must: list[Item], appraiser: _Appraiser) -> Iterator[list[Item]]:
    gone = {each.id for each in appraiser.whole(must)}
    for slot in laden.slots:
        if not (slot.torn or slot.condition) and slot.holder.container_id not in gone:
            yield must if slot.item is None or slot.item.id in gone else [*must, slot.item]
