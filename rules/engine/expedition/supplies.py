"""How long the party's food and light will last."""

from collections.abc import Iterable

from rules.engine.expedition.breather import within_reach
from rules.engine.party import Item, ItemKind, Party, Wear


def rations(party: Party) -> int:
    return sum(item.uses for item in within_reach(party) if item.is_ration)


def food_days(party: Party) -> int:
    """A ration a day for each adventurer."""
    return rations(party) // max(1, len(party.adventurers))


def can_be_lit(party: Party) -> list[Item]:
    """Those that are carried come before those in the stash."""
    lights = (item for item in within_reach(party) if item.burn_minutes and item.wear == Wear.SOUND)
    return sorted(lights, key=lambda item: party.carrier(item) is None)


def light_seconds(party: Party, burning: Iterable[int], in_use: Iterable[int | None] = ()) -> int:
    """What burns now runs down together, and then the rest is lit one at a time.

    `burning` has the seconds left in each. A lamp whose id is `in_use` has no second filling.
    """
    lit = set(in_use)
    unlit = sum(
        item.burn_minutes
        * 60
        * (item.uses if item.kind == ItemKind.CONSUMABLE else item.id not in lit)
        for item in can_be_lit(party)
    )
    return max(burning, default=0) + unlit
