"""Moving things among the party, and to and from where nobody carries them."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.errors import Refusal
from rules.engine.party import Party, Spot, inventory

# Out of play, where other moves name a character's id or a `Spot`.
DISCARDED = "discarded"

Moves = Mapping[int, int | str]


def destinations(party: Party) -> tuple[str, ...]:
    """Where a thing can be put, besides in someone's slots."""
    return (Spot.HAULED, Spot.GROUND) if party.afield else (Spot.STASH, DISCARDED)


def rearrange(party: Party, moves: Moves) -> tuple[Party, dict[int, str]]:
    """All are set down before any is picked up, so two full packs can swap.

    Also returns the reason for each of those that do not fit, and so stay where they were set down.
    """
    moved = [party.items[pk] for pk in moves]
    for item in moved:
        to = moves[item.id]
        is_a_place = isinstance(to, str) and to != DISCARDED
        party = inventory.set_down(party, item, Spot(str(to)) if is_a_place else party.here)
    refused = {}
    for item in sorted(moved, key=lambda item: (not item.is_container, -item.size, item.id)):
        to, item = moves[item.id], party.items[item.id]
        if to == DISCARDED:
            party = inventory.discard(party, item)
        elif isinstance(to, int):
            try:
                party = _take_up(inventory.give(party, item, to), item.id)
            except Refusal as refusal:
                refused[item.id] = str(refusal)
    return party, refused


def _take_up(party: Party, item_id: int) -> Party:
    item = party.items[item_id]
    return party.with_items(replace(item, in_hand=item.is_sack and item.character_id is not None))
