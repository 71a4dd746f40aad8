"""Money and days in town."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.party import Item, ItemKind

_WEEK = 7


def sale_price(item: Item, price: int) -> int:
    """Treasure sells for what it is worth now, and gear for half its `price` when new and full.

    Gear that no shop lists goes by the value that it was found with.
    """
    if item.kind == ItemKind.TREASURE:
        return item.worth
    price = price or item.value
    if item.kind == ItemKind.CONSUMABLE:
        price = price * item.uses // max(1, item.max_uses)
    return price // 2


def refill_price(item: Item, price: int) -> int:
    """The missing uses' share of the price, rounded up."""
    return -(price * (item.uses - item.max_uses) // max(1, item.max_uses))


class Split(NamedTuple):
    repaid: int
    each: int
    to_purse: int


def split(takings: int, shares: int, *, owed: int = 0, kept: int = 0) -> Split:
    """Debts come first. Then equal whole shares, and what is left over stays in the purse."""
    repaid = min(takings, owed)
    each = max(0, takings - repaid - kept) // shares if shares else 0
    return Split(repaid, each, takings - repaid - each * shares)


class Bill(NamedTuple):
    wages: int
    upkeep: int

    @property
    def total(self) -> int:
        return self.wages + self.upkeep


def bill(days: int, upkeep: int, heroes: int, wages: Sequence[int]) -> Bill:
    """A hireling lives on their wage, so upkeep is for the heroes alone."""
    return Bill(days * sum(wages), days * upkeep * heroes)


class Payment(NamedTuple):
    from_purse: int
    chipped_in: tuple[int, ...]
    owed: int


def pay(due: int, purse: int, pockets: Sequence[int] = ()) -> Payment:
    """From the purse, and then from the `pockets` as evenly as they allow. The rest is owed."""
    from_purse = min(due, purse)
    left, paid = due - from_purse, [0] * len(pockets)
    for done, n in enumerate(sorted(range(len(pockets)), key=pockets.__getitem__)):
        paid[n] = min(pockets[n], left // (len(pockets) - done))
        left -= paid[n]
    return Payment(from_purse, tuple(paid), left)


def completes_a_week(rested: int, days: int) -> bool:
    return (rested + days) // _WEEK > rested // _WEEK
