"""Where items may go. `validate` is the one check on slots: no database constraint repeats it."""

from collections.abc import Collection
from dataclasses import replace
from itertools import chain
from typing import Any

from rules.engine.errors import Refusal
from rules.engine.party import LOOSE, Character, Holder, Item, ItemKind, Party, Role, Spot
from rules.engine.party.sheet import MAX_SLOTS, Slot, sheet
from rules.engine.words import count


def validate(party: Party) -> None:
    for item in party.items.values():
        if not item.archived:
            _check_item(party, item)
    for character in party.characters.values():
        own = party.held_by(Holder(character_id=character.id))
        _check_slots(own, character.slots, character.name)
        total = character.slots + sum(item.capacity for item in own if item.is_container)
        if total > MAX_SLOTS:
            raise Refusal(
                f"{character.name} would have {total} slots, and the d20 reaches only {MAX_SLOTS}."
            )


def _check_item(party: Party, item: Item) -> None:
    if item.character_id is not None:
        if item.container_id is not None:
            raise Refusal(f"{item.name} cannot be in two places at once.")
        if item.character_id not in party.characters:
            raise Refusal(f"{item.name} would be left with nobody to hold it.")
    if item.container_id is not None:
        container = party.items.get(item.container_id)
        if container is None or container.archived or not container.is_container:
            raise Refusal(f"{item.name} would be left with no container around it.")
        if container.container_id is not None:
            raise Refusal(f"{container.name} must be empty to go inside another container.")
    if item.is_container:
        if not item.size:
            raise Refusal(f"{item.name} is a container, so it fills at least one slot.")
        _check_slots(party.contents(item), item.capacity, item.name)


def _check_slots(items: list[Item], capacity: int, holder_name: str) -> None:
    previous = None
    for item in (each for each in items if each.size):
        if item.offset < 0:
            raise Refusal(f"{item.name} would lie before {holder_name}’s first slot.")
        if item.offsets.stop > capacity:
            room = count(capacity, "slot")
            raise Refusal(f"{item.name} would reach past the end of {holder_name}’s {room}.")
        if previous and previous.offsets.stop > item.offset:
            raise Refusal(f"{previous.name} and {item.name} would share a slot of {holder_name}’s.")
        previous = item


def first_fit(item: Item, free: Collection[int]) -> int | None:
    """The lowest offset at which the item lies wholly in `free` offsets."""
    fits = (start for start in sorted(free) if all(start + n in free for n in range(item.size)))
    return next(fits, None)


def put(party: Party, item: Item, holder: Holder, offset: int = 0) -> Party:
    """Put an item somewhere, unchecked. It stays worn or in hand only on the same body."""
    on_same_body = holder.character_id is not None and holder == item.holder
    moved = replace(
        item,
        character_id=holder.character_id,
        container_id=holder.container_id,
        offset=offset if item.size else 0,
        worn=item.worn and on_same_body,
        in_hand=item.in_hand and on_same_body,
        spot=party.here if holder == LOOSE else Spot.STASH,
        group_id=party.group_of(item) if holder == LOOSE else None,
        place_id=None,
        pile="",
    )
    return party.with_items(moved)


def set_down(party: Party, item: Item, spot: Spot, **where: Any) -> Party:
    loose = put(party, item, LOOSE).items[item.id]
    return party.with_items(replace(loose, spot=spot, **where))


def give(party: Party, item: Item, character_id: int) -> Party:
    """Put an item in the first of a character's slots where it fits."""
    character = party.characters[character_id]
    if item.heavy and character.role != Role.BEAST:
        raise Refusal(f"{item.name} is too heavy for one person. Haul it, or put it on a beast.")
    if not item.size:
        return put(party, item, Holder(character_id=character_id))
    slots = sheet(party.with_items(replace(item, archived=True)), character).slots
    holders = list(dict.fromkeys(slot.holder for slot in slots))
    for holder in holders[:1] if party.contents(item) else holders:
        free = {slot.offset for slot in slots if slot.holder == holder and _is_free(slot)}
        if (offset := first_fit(item, free)) is not None:
            party = put(party, item, holder, offset)
            validate(party)
            return party
    room = "a free slot" if item.size == 1 else f"{item.size} free slots side by side"
    raise Refusal(f"{character.name} has no room for {item.name}: it needs {room}.")


def _is_free(slot: Slot) -> bool:
    return not (slot.item or slot.torn or slot.condition)


def move(party: Party, item: Item, holder: Holder, offset: int) -> Party:
    """Put an item in a chosen slot. One item that is in the way takes its old place."""
    # Outside the slots nothing is ever in the way.
    wanted = set() if holder == LOOSE else set(range(offset, offset + item.size))
    in_the_way = [
        other
        for other in party.held_by(holder)
        if other.id != item.id and wanted.intersection(other.offsets)
    ]
    if len(in_the_way) > 1:
        raise Refusal(f"{item.name} needs {item.size} slots, and several things are in the way.")
    before, party = party, _put_whole(party, item, holder, offset)
    for other in in_the_way:
        party = _put_whole(party, other, item.holder, _place_left(party, item, other))
    validate(party)
    _leave_room_for_conditions(before, party, party.carrier(party.items[item.id]))
    return party


def _leave_room_for_conditions(before: Party, after: Party, carrier: Character | None) -> None:
    if carrier and after.ailing(carrier):
        had, has = ({e.condition for e in sheet(p, carrier).slots} - {""} for p in (before, after))
        if crowded_out := had - has:
            raise Refusal(f"{carrier.name} has no room: being {min(crowded_out)} fills a slot.")


def _place_left(party: Party, left_by: Item, item: Item) -> int:
    """Where an item fits over the slots that another has left, which may be fewer than it needs."""
    holder = left_by.holder
    if holder.container_id is not None:
        capacity = party.items[holder.container_id].usable_capacity
    elif holder.character_id is not None:
        capacity = party.characters[holder.character_id].slots
    else:
        return 0
    taken = (other.offsets for other in party.held_by(holder) if other.id != item.id)
    free = set(range(capacity)).difference(*taken)
    reaching_back = range(left_by.offset - 1, left_by.offset - item.size, -1)
    for start in chain(left_by.offsets, reaching_back):
        if free.issuperset(range(start, start + item.size)):
            return start
    raise Refusal(f"{item.name} is in the way, and does not fit where {left_by.name} was.")


def _put_whole(party: Party, item: Item, holder: Holder, offset: int) -> Party:
    container = party.items.get(holder.container_id or 0)
    if holder.container_id == item.id:
        raise Refusal(f"{item.name} cannot go inside itself.")
    if (
        container
        and item.size
        and container.usable_capacity < offset + item.size <= container.capacity
    ):
        raise Refusal(f"{item.name} would lie in the torn part of {container.name}.")
    return put(party, item, holder, offset)


def discard(party: Party, item: Item) -> Party:
    """Take an item out of play, with anything that is in it."""
    dropped = (replace(each, archived=True) for each in (item, *party.contents(item)))
    return party.with_items(*dropped)


def spend(item: Item) -> Item:
    """One use less. At none it is used up, and frees its slots."""
    if item.kind != ItemKind.CONSUMABLE or item.archived:
        raise Refusal(f"{item.name} has no uses to spend.")
    is_last = item.uses <= 1
    return replace(item, uses=max(0, item.uses - 1), archived=is_last, to_restock=is_last)
