"""Released functions that Grindstone no longer calls. `moved` leads their old names here."""

import re
from typing import TYPE_CHECKING

from rules.engine.events import Event, Kind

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
