"""A character's numbered slots, which the d20 is read against, and the load that they add up to."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.party import Character, Holder, Item, Party, Spot
from rules.engine.words import listed, the

MAX_SLOTS = 20

Load = tuple[str, str, str]


class Slot(NamedTuple):
    number: int
    holder: Holder
    offset: int
    item: Item | None
    # In the lost half of a damaged container.
    torn: bool
    spilling: bool
    # The one that fills it.
    condition: str = ""

    @property
    def continues(self) -> bool:
        """Whether this is a later slot of a large item."""
        return self.item is not None and self.item.offset != self.offset


@dataclass(frozen=True, slots=True)
class Sheet:
    character: Character
    slots: tuple[Slot, ...]
    trinkets: tuple[Item, ...]

    @property
    def items(self) -> list[Item]:
        filling = [slot.item for slot in self.slots if slot.item and not slot.continues]
        return [*filling, *self.trinkets]

    @property
    def filled(self) -> int:
        return sum(bool(slot.item or slot.condition) for slot in self.slots)

    @property
    def usable(self) -> int:
        return sum(not slot.torn for slot in self.slots)

    @property
    def burden(self) -> str:
        """Why the character is fully encumbered, or nothing if they are not."""
        spilling = any(slot.spilling for slot in self.slots)
        return _burden(self.items, spilling, self.usable - self.filled)


def _burden(items: list[Item], spilling: bool, free: int) -> str:
    if any(item.is_armor and item.worn for item in items):
        return "full armor"
    if any(item.is_sack and item.in_hand for item in items):
        return "sack in hand"
    if spilling:
        return "spilling"
    return "" if free > 0 else "no free slot"


def _holders(party: Party, character: Character) -> list[tuple[Holder, int, int]]:
    """Their own slots and each container's: how many there are, and how many can be used."""
    own = Holder(character_id=character.id)
    return [(own, character.slots, character.slots)] + [
        (Holder(container_id=item.id), item.capacity, item.usable_capacity)
        for item in party.held_by(own)
        if item.is_container
    ]


def _is_laden(party: Party, character: Character) -> bool:
    """Whether their sheet has a burden. Every match asks, and laying out the slots is slow."""
    items, spilling, free = [], False, -len(_filling(party, character))
    for holder, _, usable in _holders(party, character):
        items += (held := party.held_by(holder))
        spilling |= any(item.size and item.offset + item.size > usable for item in held)
        free += usable - sum(item.size for item in held)
    return bool(_burden(items, spilling, free))


def sheet(party: Party, character: Character) -> Sheet:
    slots: list[Slot] = []
    trinkets: list[Item] = []
    for holder, capacity, usable in _holders(party, character):
        held = party.held_by(holder)
        trinkets += [item for item in held if not item.size]
        at = {offset: item for item in held for offset in item.offsets}
        for offset in range(capacity):
            item = at.get(offset)
            spilling = item is not None and item.offset + item.size > usable
            slots.append(Slot(len(slots) + 1, holder, offset, item, offset >= usable, spilling))
    empty = [slot for slot in reversed(slots) if not (slot.item or slot.torn)]
    empty.sort(key=lambda slot: slot.holder.container_id is not None)
    for slot, name in zip(empty, _filling(party, character), strict=False):
        slots[slot.number - 1] = slot._replace(condition=name)
    return Sheet(character, tuple(slots), tuple(trinkets))


def _filling(party: Party, character: Character) -> list[str]:
    """Each takes the last free slot. With none free it waits, and takes the first to be freed."""
    return [each.name for each in party.ailing(character) if each.fills_slot]


def heavy_loads(party: Party) -> list[Item]:
    return party.at(Spot.HAULED)


def load(party: Party) -> Load:
    """How the party's load adds to base friction: three reasons, each blank unless it holds."""
    present, loads = party.adventurers, heavy_loads(party)
    laden = [each.name for each in present if _is_laden(party, each)]
    return (
        f"{listed(laden)} {'is' if len(laden) == 1 else 'are'} fully encumbered" if laden else "",
        "more than half of the party is fully encumbered" if len(laden) * 2 > len(present) else "",
        f"the party hauls {listed(the(item.name) for item in loads)}" if loads else "",
    )
