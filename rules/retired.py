"""Released functions that Grindstone no longer calls. `moved` leads their old names here."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from rules.engine import procedures
from rules.engine.events import Event, Kind
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face, Matches

if TYPE_CHECKING:
    from rules.engine.party import Item, Party


def agreeing(name: str, predicate: str) -> str:
    """The predicate as it goes with a thing's name: Rope "is damaged", but Arrows "are damaged"."""
    noun = re.split(r",|\(| of | with ", name)[0].strip().lower()
    if not re.search(r"[^siu’']s$", noun):
        return predicate
    verb, space, rest = predicate.partition(" ")
    plural = {"is": "are", "has": "have", "goes": "go"}.get(verb) or re.sub(r"s\b", "", verb)
    return plural + space + re.sub(r"\bits\b", "their", rest.replace("but was", "but were"))


def tell(self: "Party", item: "Item", predicate: str) -> str:
    """A whole sentence about an item, such as: Isolde’s Rope is damaged."""
    return f"{self.describe(item)} {agreeing(item.name, predicate)}."


def as_yours(text: str, name: str) -> str:
    """Turn "Isolde’s Rope is damaged" into "Your Rope is damaged", for Isolde's player."""
    rest = text.removeprefix(f"{name}’s ")
    return text if rest == text else f"Your {rest}"


def about(party: "Party", item: "Item", kind: Kind, text: str, detail: str = "") -> Event:
    """A public event that shows in the history of the item and of whoever carries it."""
    carrier = party.carrier(item)
    character_id = carrier.id if carrier else None
    return Event(kind, text, detail, public=True, character_id=character_id, item_id=item.id)


def extras(face: Face, showing: int, *, any_ones: bool, rules: HouseRules) -> int | None:
    return procedures.pool_of(rules).extras(face, showing, any_ones)


def read(faces: Iterable[int], rules: HouseRules) -> Matches:
    return procedures.pool_of(rules).matches(faces)


def after(
    rolled: int, matches: Matches, rules: HouseRules, *, base: int, spoor_waiting: bool
) -> int:
    pool = procedures.pool_of(rules, base=base)
    return pool.size_after(rolled, dict(matches.items()), spoor_waiting=spoor_waiting)


def pool_groups(faces: Sequence[int], rules: HouseRules) -> tuple[procedures.Group, ...]:
    return procedures.pool_of(rules).groups(tuple(faces))


def match_label(face: Face, extras: int) -> str:
    return procedures.Jewelsea().name(face, extras)


def as_values(rows: Any, kind: type) -> list[Any]:
    """The engine's values for a query's rows."""
    return [kind(*row) for row in rows.values_list(*(each.name for each in fields(kind)))]
