"""Moving several things at once, among the party and the stash."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.errors import Refusal
from rules.engine.party import STASH, Party, inventory

# Where a thing can go, besides to a character's id.
STASHED, HAULED, LEFT = "stash", "haul", "leave"

Moves = Mapping[int, int | str]


def rearrange(party: Party, moves: Moves) -> tuple[Party, dict[int, str]]:
    """All are set down before any is picked up, so two full packs can swap.

    Also returns why each of those that do not fit, and so lie in the stash, does not.
    """
    moved = [party.items[pk] for pk in moves]
    for item in moved:
        party = inventory.put(party, replace(item, heavy=moves[item.id] == HAULED), STASH)
    refused = {}
    for item in sorted(moved, key=lambda item: (not item.is_container, -item.size, item.id)):
        to, item = moves[item.id], party.items[item.id]
        if to == LEFT:
            party = inventory.drop(party, item)
        elif isinstance(to, int):
            try:
                party = _take_up(inventory.give(party, item, to), item.id)
            except Refusal as refusal:
                refused[item.id] = str(refusal)
    return party, refused


def _take_up(party: Party, item_id: int) -> Party:
    item = party.items[item_id]
    return party.with_items(replace(item, in_hand=item.is_sack and item.character_id is not None))
