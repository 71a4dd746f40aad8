"""What the party can light, and how long it will last."""

from collections.abc import Iterable

from rules.engine.errors import Refusal
from rules.engine.party import Item, ItemKind, LightPart, Party, Wear


def _sound(party: Party) -> list[Item]:
    return [item for item in party.travelling if item.wear == Wear.SOUND]


def lamps(party: Party) -> list[Item]:
    return [item for item in _sound(party) if item.light_part == LightPart.LAMP]


def can_be_lit(party: Party) -> list[Item]:
    """Of what travels with the party. Fuel counts only while there is a lamp to burn it in."""
    has_lamp = bool(lamps(party))
    burning = (item for item in _sound(party) if item.burn_minutes)
    return [item for item in burning if has_lamp or item.light_part != LightPart.FUEL]


def parts(party: Party, item: Item) -> tuple[Item, Item]:
    """What gives the light and what burns, which for a torch are the same thing."""
    carrier, party = party.carrier(item), party.of_group(party.group_of(item))

    def nearest(found: Iterable[Item], lacking: str) -> Item:
        if best := min(found, key=lambda each: party.carrier(each) != carrier, default=None):
            return best
        raise Refusal(f"{item.name} needs {lacking}, and the party has none.")

    if item.light_part == LightPart.FUEL:
        return nearest(lamps(party), "a sound lamp to burn in"), item
    if item.light_part == LightPart.LAMP and not item.burn_minutes:
        fuel = (each for each in _sound(party) if each.light_part == LightPart.FUEL)
        return item, nearest((each for each in fuel if each.burn_minutes), "fuel")
    if not item.burn_minutes:
        raise Refusal(f"No light comes from {item.name}.")
    return item, item


def seconds_left(party: Party, burning: Iterable[int], in_use: Iterable[int | None] = ()) -> int:
    """What burns now runs down together, and then the rest is lit one at a time.

    `burning` has the seconds left in each. A lamp whose id is `in_use` has no second filling.
    """
    lit = set(in_use)
    fillings = (
        (item, item.uses if item.kind == ItemKind.CONSUMABLE else item.id not in lit)
        for item in can_be_lit(party)
    )
    return max(burning, default=0) + sum(item.burn_minutes * 60 * n for item, n in fillings)
