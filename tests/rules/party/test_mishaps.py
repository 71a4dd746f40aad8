from dataclasses import replace

import pytest

from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.party import Wear, mishaps
from rules.engine.party.sheet import sheet
from tests.rules.builders import (
    BRAM,
    IDOL,
    JEWELSEA,
    KNIFE,
    RATIONS,
    ROPE,
    SACK,
    SPEAR,
    WHISTLE,
    held,
    layout,
    party_of,
    stones,
)

HITS_NEXT = HouseRules(miss_hits_next=True)


def after_hits(item, times, rules=JEWELSEA):
    """The item after each of a run of mishaps."""
    party, states = party_of(BRAM, held(item, BRAM)), []
    for _ in range(times):
        party, _ = mishaps.strike(party, BRAM, 1, rules)
        states.append(party.items[item.id])
    return states


def tear(*contents):
    return mishaps.strike(party_of(BRAM, held(SACK, BRAM), *contents), BRAM, 1, JEWELSEA)


def spilling(party):
    return [slot.number for slot in sheet(party, BRAM).slots if slot.spilling]


def test_equipment_is_damaged_then_broken_and_stays_broken():
    assert [rope.wear for rope in after_hits(ROPE, 3)] == [Wear.DAMAGED, Wear.BROKEN, Wear.BROKEN]


def test_a_consumable_loses_a_use_and_at_0_frees_its_slots():
    states = after_hits(RATIONS, 3)
    assert [each.uses for each in states] == [2, 1, 0]
    assert [layout(party_of(BRAM, each)) for each in states[1:]] == [{1: "Rations"}, {}]


def test_ruling_treasure_loses_a_tenth_of_its_original_value_down_to_0():
    worth = [idol.worth for idol in after_hits(IDOL, 11)]
    assert worth == [229, 204, 178, 153, 127, 102, 76, 51, 25, 0, 0]


def test_house_rule_treasure_loses_a_tenth_of_its_current_value():
    states = after_hits(IDOL, 3, HouseRules(treasure_compounds=True))
    assert [idol.worth for idol in states] == [229, 206, 185]


def test_ruling_half_capacity_rounds_down_and_a_second_hit_adds_nothing():
    assert [sack.usable_capacity for sack in after_hits(SACK, 2)] == [2, 2]


def test_a_full_5_slot_sack_halved_spills_three_and_loses_nothing():
    party, event = tear(*stones(SACK, range(5)))
    assert layout(party) == {1: "Sack"} | {11 + n: f"Stone {n}" for n in range(5)}
    assert spilling(party) == [13, 14, 15]
    assert event.text == "Torn: Bram’s Sack, 5 → 2 slots."
    assert event.detail.endswith("spilling: Stone 2, Stone 3 and Stone 4")


def test_ruling_items_in_lost_slots_repack_in_slot_order_where_they_fit():
    party, _ = tear(*stones(SACK, [1, 3, 4]))
    assert layout(party) == {1: "Sack", 11: "Stone 3", 12: "Stone 1", 15: "Stone 4"}
    assert spilling(party) == [15]


def test_an_item_partly_in_lost_slots_repacks_over_its_own():
    party, _ = tear(held(SPEAR, SACK, 1))
    assert layout(party) == {1: "Sack", 11: "Spear", 12: "Spear"}


def test_an_item_too_large_to_repack_stays_put_and_a_smaller_one_goes_ahead():
    party, _ = tear(held(ROPE, SACK), held(SPEAR, SACK, 2), held(KNIFE, SACK, 4))
    assert layout(party) == {1: "Sack", 11: "Rope", 12: "Knife", 13: "Spear", 14: "Spear"}
    assert spilling(party) == [13, 14]


def test_a_spilling_item_can_still_be_hit():
    party, _ = tear(*stones(SACK, range(5)))
    assert mishaps.strike(party, BRAM, 15, JEWELSEA)[1].text == "Damaged: Bram’s Stone 4."


def test_mending_ends_the_spilling_and_moves_nothing():
    torn, _ = tear(*stones(SACK, [1, 3, 4]))
    mended, _ = mishaps.repair(torn, torn.items[SACK.id], downtime=False)
    assert (layout(mended), spilling(mended)) == (layout(torn), [])


def test_a_two_slot_item_is_hit_on_its_second_slot():
    party, event = mishaps.strike(party_of(BRAM, held(SPEAR, BRAM, 2)), BRAM, 4, JEWELSEA)
    assert party.items[SPEAR.id].wear == Wear.DAMAGED
    assert (event.character_id, event.item_id, event.public) == (BRAM.id, SPEAR.id, True)


@pytest.mark.parametrize(("number", "why"), [(2, "slot 2 is empty"), (11, "no slot 11")])
def test_ruling_an_empty_slot_or_no_slot_is_a_near_miss(number, why):
    party = party_of(BRAM, held(ROPE, BRAM))
    after, event = mishaps.strike(party, BRAM, number, JEWELSEA)
    assert (after, event.text, event.detail) == (party, "A near miss for Bram.", f"d20: {why}")


@pytest.mark.parametrize(("number", "item"), [(1, ROPE), (3, ROPE), (4, KNIFE), (20, ROPE)])
def test_house_rule_a_miss_hits_the_next_filled_slot_wrapping_from_20_to_1(number, item):
    party = party_of(BRAM, held(ROPE, BRAM, 2), held(KNIFE, BRAM, 6))
    assert mishaps.strike(party, BRAM, number, HITS_NEXT)[1].item_id == item.id


@pytest.mark.parametrize("rules", [JEWELSEA, HITS_NEXT])
def test_the_d20_never_reaches_a_trinket_or_the_stash(rules):
    party = party_of(BRAM, held(WHISTLE, BRAM), ROPE)
    assert all(mishaps.strike(party, BRAM, n, rules)[0] == party for n in range(1, 21))


def test_a_mishap_by_hand_can_reach_the_stash():
    assert mishaps.hit(party_of(ROPE), ROPE, JEWELSEA)[1].text == "Damaged: the Rope."


def test_broken_equipment_takes_a_downtime_action_and_comes_back_sound():
    broken = replace(ROPE, wear=Wear.BROKEN)
    with pytest.raises(Refusal, match="takes a downtime action"):
        mishaps.repair(party_of(broken), broken, downtime=False)
    assert mishaps.repair(party_of(broken), broken, downtime=True)[0] == party_of(ROPE)


def test_a_sound_item_needs_no_repair():
    with pytest.raises(Refusal, match="No repair is needed"):
        mishaps.repair(party_of(ROPE), ROPE, downtime=True)
