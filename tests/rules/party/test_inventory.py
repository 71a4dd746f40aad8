from dataclasses import replace

import pytest

from rules.engine.errors import Refusal
from rules.engine.party import LOOSE, Wear, inventory
from tests.rules.builders import (
    BRAM,
    KNIFE,
    PLATE,
    POUCH,
    RATIONS,
    ROPE,
    SACK,
    SPEAR,
    STATUE,
    WHISTLE,
    WREN,
    held,
    holder,
    layout,
    party_of,
    stones,
)

BRAMS_SACK = held(SACK, BRAM)
TORN_SACK = held(SACK, BRAM, wear=Wear.DAMAGED)


def give(party, item, character):
    return inventory.give(party, party.items[item.id], character.id)


def move(party, item, owner, offset):
    return inventory.move(party, party.items[item.id], holder(owner), offset)


def test_a_given_item_takes_the_first_gap_that_fits_it():
    party = party_of(BRAM, held(ROPE, BRAM, 1), SPEAR, KNIFE)
    party = give(give(party, SPEAR, BRAM), KNIFE, BRAM)
    assert layout(party) == {1: "Knife", 2: "Rope", 3: "Spear", 4: "Spear"}


def test_a_large_item_never_straddles_two_holders():
    party = give(party_of(BRAM, BRAMS_SACK, *stones(BRAM, range(1, 9)), SPEAR), SPEAR, BRAM)
    assert party.items[SPEAR.id] == held(SPEAR, SACK, 0)


def test_a_full_sheet_takes_only_trinkets_and_torn_slots_are_no_help():
    full = TORN_SACK, *stones(BRAM, range(1, 10)), *stones(SACK, range(2))
    party = party_of(BRAM, *full, ROPE, WHISTLE)
    assert give(party, WHISTLE, BRAM).items[WHISTLE.id].holder == holder(BRAM)
    with pytest.raises(Refusal, match="Bram has no room for Rope"):
        give(party, ROPE, BRAM)


def test_a_sheet_may_reach_20_slots_and_no_further():
    party = party_of(replace(BRAM, slots=15), SACK, POUCH)
    party = give(party, SACK, BRAM)
    with pytest.raises(Refusal, match="Bram would have 22 slots"):
        give(party, POUCH, BRAM)


def test_a_container_is_handed_over_with_its_contents():
    party = give(party_of(BRAM, WREN, BRAMS_SACK, held(ROPE, SACK, 2)), SACK, WREN)
    assert (layout(party), layout(party, WREN)) == ({}, {1: "Sack", 13: "Rope"})


def test_moving_a_container_renumbers_its_contents():
    party = party_of(BRAM, BRAMS_SACK, held(POUCH, BRAM, 1), held(ROPE, SACK, 1))
    assert layout(party)[12] == "Rope"
    assert layout(move(party, SACK, BRAM, 5)) == {2: "Pouch", 6: "Sack", 14: "Rope"}


def test_a_part_used_ration_moved_twice_keeps_its_uses():
    party = party_of(BRAM, WREN, BRAMS_SACK, inventory.spend(held(RATIONS, BRAM, 1)))
    party = give(move(party, RATIONS, SACK, 3), RATIONS, WREN)
    assert party.items[RATIONS.id] == held(RATIONS, WREN, uses=2)


@pytest.mark.parametrize(
    ("before", "moved", "to", "after"),
    [
        ({KNIFE: 0, ROPE: 4}, KNIFE, 4, {1: "Rope", 5: "Knife"}),
        ({SPEAR: 0}, SPEAR, 1, {2: "Spear", 3: "Spear"}),
        ({SPEAR: 0, KNIFE: 2}, SPEAR, 1, {1: "Knife", 2: "Spear", 3: "Spear"}),
        ({KNIFE: 0, SPEAR: 1}, SPEAR, 0, {1: "Spear", 2: "Spear", 3: "Knife"}),
        ({SPEAR: 0, KNIFE: 5}, KNIFE, 0, {1: "Knife", 6: "Spear", 7: "Spear"}),
        ({SPEAR: 0, KNIFE: 9}, KNIFE, 0, {1: "Knife", 9: "Spear", 10: "Spear"}),
        ({SPEAR: 0, KNIFE: 2, ROPE: 3}, KNIFE, 0, {1: "Knife", 2: "Spear", 3: "Spear", 4: "Rope"}),
    ],
)
def test_an_item_in_the_way_takes_the_place_that_is_left(before, moved, to, after):
    party = party_of(BRAM, *(held(item, BRAM, offset) for item, offset in before.items()))
    assert layout(move(party, moved, BRAM, to)) == after


def test_items_swap_between_characters_and_with_the_stash():
    party = party_of(BRAM, WREN, held(ROPE, BRAM, 2), held(KNIFE, WREN, 5), SPEAR)
    party = move(party, ROPE, WREN, 5)
    assert (layout(party), layout(party, WREN)) == ({3: "Knife"}, {6: "Rope"})
    assert move(party, SPEAR, BRAM, 2).held_by(LOOSE) == [KNIFE]


def test_the_stash_holds_anything_and_nothing_in_it_is_in_the_way():
    party = party_of(BRAM, held(ROPE, BRAM), KNIFE, PLATE)
    party = inventory.move(party, party.items[ROPE.id], LOOSE, 0)
    assert party.held_by(LOOSE) == [ROPE, KNIFE, PLATE]


@pytest.mark.parametrize(
    ("items", "moved", "owner", "offset", "reason"),
    [
        ([SPEAR], SPEAR, BRAM, 9, "past the end of Bram’s 10 slots"),
        ([ROPE], ROPE, BRAM, -1, "before Bram’s first slot"),
        ([SPEAR, *stones(BRAM, [0, 1])], SPEAR, BRAM, 0, "several things are in the way"),
        ([held(KNIFE, BRAM), held(SPEAR, BRAM, 1)], KNIFE, BRAM, 1, "does not fit where Knife was"),
        ([BRAMS_SACK], SACK, SACK, 0, "Sack cannot go inside itself"),
        ([BRAMS_SACK, held(ROPE, SACK)], ROPE, BRAM, 0, "Sack cannot go inside itself"),
        ([BRAMS_SACK, POUCH, held(ROPE, POUCH)], POUCH, SACK, 0, "Pouch must be empty"),
        ([BRAMS_SACK, held(POUCH, SACK), ROPE], ROPE, POUCH, 0, "Pouch must be empty"),
        ([TORN_SACK, SPEAR], SPEAR, SACK, 1, "the torn part of Sack"),
        ([KNIFE, ROPE], ROPE, KNIFE, 0, "no container around it"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_with_the_reason(items, moved, owner, offset, reason):
    with pytest.raises(Refusal, match=reason):
        move(party_of(BRAM, *items), moved, owner, offset)


def test_a_trinket_goes_anywhere_and_displaces_nothing():
    party = party_of(BRAM, TORN_SACK, held(ROPE, SACK, 3), WHISTLE)
    moved = move(party, WHISTLE, SACK, 3)
    assert layout(moved) == layout(party)
    assert moved.items[WHISTLE.id] == held(WHISTLE, SACK)


def test_marks_last_only_where_they_make_sense():
    marked = held(PLATE, BRAM, worn=True), held(SACK, BRAM, 9, in_hand=True), STATUE
    party = party_of(BRAM, WREN, *marked)
    assert move(party, PLATE, BRAM, 4).items[PLATE.id].worn
    assert not give(party, PLATE, WREN).items[PLATE.id].worn
    assert not give(party, SACK, WREN).items[SACK.id].in_hand


def test_ruling_a_dropped_container_takes_its_contents_along():
    party = party_of(BRAM, BRAMS_SACK, held(ROPE, SACK), held(KNIFE, BRAM, 4))
    party = inventory.discard(party, BRAMS_SACK)
    assert [item.name for item in party.items.values() if item.archived] == ["Sack", "Rope"]
    assert layout(party) == {5: "Knife"}


@pytest.mark.parametrize("item", [ROPE, replace(RATIONS, uses=0, archived=True)])
def test_only_a_consumable_that_is_still_there_can_be_spent(item):
    with pytest.raises(Refusal, match="no uses to spend"):
        inventory.spend(item)


@pytest.mark.parametrize(
    ("items", "reason"),
    [
        ([held(SPEAR, BRAM), held(ROPE, BRAM, 1)], "Spear and Rope would share a slot"),
        ([SACK, held(ROPE, SACK, 5)], "past the end of Sack’s 5 slots"),
        ([held(ROPE, WREN)], "nobody to hold it"),
        ([replace(SACK, archived=True), held(ROPE, SACK)], "no container around it"),
        ([SACK, replace(held(ROPE, SACK), character_id=BRAM.id)], "two places at once"),
        ([replace(SACK, size=0)], "fills at least one slot"),
    ],
)
def test_a_party_that_cannot_be_is_refused_with_the_reason(items, reason):
    with pytest.raises(Refusal, match=reason):
        inventory.validate(party_of(BRAM, *items))
