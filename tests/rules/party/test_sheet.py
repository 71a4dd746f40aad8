from dataclasses import replace
from itertools import compress, product

import pytest

from rules.engine.party import Character, Status, Wear
from rules.engine.party.sheet import sheet
from tests.rules.builders import (
    BRAM,
    ISOLDE,
    KNIFE,
    PLATE,
    POUCH,
    ROPE,
    SACK,
    SPEAR,
    STATUE,
    TAM,
    WHISTLE,
    WREN,
    base_friction,
    held,
    layout,
    party_of,
    stones,
)

TORN_SACK = held(SACK, BRAM, wear=Wear.DAMAGED)


def brams(*items):
    return sheet(party_of(BRAM, *items), BRAM)


def armor_on(character):
    return held(PLATE, character, id=50 + character.id, worn=True)


def test_ruling_guard_is_rolled_with_1d6_unless_set():
    assert Character(1, "Bram").guard_dice == "1d6"


def test_ruling_a_sheet_is_numbered_slots_with_the_characters_own_first():
    assert [slot.number for slot in brams().slots] == list(range(1, 11))
    party = party_of(replace(BRAM, slots=4), held(POUCH, BRAM, 3), held(ROPE, POUCH))
    assert layout(party) == {4: "Pouch", 5: "Rope"}


def test_containers_number_on_in_the_order_of_their_own_slots():
    contents = held(ROPE, SACK, 4), held(KNIFE, POUCH, 1)
    party = party_of(BRAM, held(SACK, BRAM, 6), held(POUCH, BRAM, 2), *contents)
    assert layout(party) == {3: "Pouch", 7: "Sack", 12: "Knife", 17: "Rope"}


def test_a_stowed_container_adds_no_slots():
    assert len(brams(held(SACK, BRAM), held(POUCH, SACK)).slots) == 15


def test_a_large_item_fills_adjacent_slots_and_is_listed_once():
    spear = held(SPEAR, BRAM, 3)
    assert layout(party_of(BRAM, spear)) == {4: "Spear", 5: "Spear"}
    assert (brams(spear).items, brams(spear).filled) == ([spear], 2)


def test_a_trinket_is_listed_and_fills_nothing():
    whistle = held(WHISTLE, BRAM)
    assert (brams(whistle).items, brams(whistle).filled) == ([whistle], 0)


@pytest.mark.parametrize(
    ("items", "burden"),
    [
        ([], ""),
        ([held(PLATE, BRAM, worn=True)], "full armor"),
        ([held(PLATE, BRAM)], ""),
        ([held(SACK, BRAM, in_hand=True)], "sack in hand"),
        ([held(SACK, BRAM)], ""),
        (stones(BRAM, range(10)), "no free slot"),
        (stones(BRAM, range(9)), ""),
        ([held(SACK, BRAM), *stones(BRAM, range(1, 10))], ""),
    ],
)
def test_worn_armor_a_sack_in_hand_or_no_free_slot_fully_encumbers(items, burden):
    assert brams(*items).burden == burden


def test_torn_slots_are_not_free_slots():
    full = brams(TORN_SACK, *stones(BRAM, range(1, 10)), *stones(SACK, range(2)))
    assert (full.usable, full.burden) == (12, "no free slot")


@pytest.mark.parametrize("sack", [held(SACK, BRAM), TORN_SACK])
@pytest.mark.parametrize("own", [8, 9])
def test_base_friction_counts_whoever_has_a_burden_on_their_sheet(sack, own):
    burdens = set()
    for places in product([False, True], repeat=sack.capacity):
        inside = stones(SACK, compress(range(sack.capacity), places))
        party = party_of(BRAM, sack, held(WHISTLE, SACK), *stones(BRAM, range(1, 1 + own)), *inside)
        burdens.add(burden := sheet(party, BRAM).burden)
        assert bool(base_friction(party)) == bool(burden)
    assert "" in burdens
    assert ("no free slot" in burdens, "spilling" in burdens) == (own == 9, sack is TORN_SACK)


def test_ruling_spilling_fully_encumbers():
    assert brams(TORN_SACK, held(ROPE, SACK, 4)).burden == "spilling"


@pytest.mark.parametrize("wear", [Wear.DAMAGED, Wear.BROKEN])
def test_ruling_damaged_armor_weighs_the_same(wear):
    assert brams(held(PLATE, BRAM, worn=True, wear=wear)).burden == "full armor"


@pytest.mark.parametrize(("laden", "base"), [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2)])
def test_more_than_half_encumbered_adds_a_die_and_exactly_half_does_not(laden, base):
    four = [BRAM, WREN, TAM, ISOLDE]
    assert len(base_friction(party_of(*four, *map(armor_on, four[:laden])))) == base


def test_base_friction_names_each_reason():
    assert base_friction(party_of(BRAM, WREN, armor_on(BRAM), armor_on(WREN), STATUE)) == [
        "Bram and Wren are fully encumbered",
        "that is more than half of the party",
        "the party hauls the Statue",
    ]


def test_two_heavy_loads_are_one_die_and_the_rest_of_the_stash_is_none():
    assert len(base_friction(party_of(BRAM, STATUE, replace(PLATE, spot="hauled")))) == 1
    assert base_friction(party_of(BRAM, PLATE, replace(STATUE, archived=True))) == []


@pytest.mark.parametrize("status", [Status.AWAY, Status.RETIRED, Status.DEAD])
def test_only_those_with_the_party_count_for_base_friction(status):
    gone = replace(WREN, status=status)
    assert base_friction(party_of(BRAM, gone, armor_on(gone))) == []
    assert len(base_friction(party_of(BRAM, gone, armor_on(BRAM)))) == 2


def test_an_empty_party_has_no_base_friction():
    assert base_friction(party_of()) == []
