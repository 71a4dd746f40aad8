from dataclasses import replace

import pytest

from rules.engine.errors import Refusal
from rules.engine.expedition import breather
from rules.engine.expedition.breather import Plan
from rules.engine.party import Status, Wear
from tests.rules.builders import (
    BRAM,
    KNIFE,
    RATIONS,
    ROPE,
    SACK,
    SPEAR,
    TAM,
    WREN,
    held,
    party_of,
    script,
    texts,
)

PARTY = party_of(
    replace(BRAM, guard=3, conditions=("Hungry", "Weary")),
    replace(WREN, guard=1, guard_dice="1d8+2"),
    replace(TAM, guard=0, status=Status.AWAY),
    held(RATIONS, BRAM),
    held(ROPE, BRAM, 1, wear=Wear.DAMAGED),
    held(KNIFE, BRAM, 2, wear=Wear.BROKEN),
    held(SACK, BRAM, 3, wear=Wear.DAMAGED),
    held(SPEAR, TAM, wear=Wear.DAMAGED),
)


def take(*plans, party=PARTY, given=None):
    return breather.take(party, plans, script(given))


@pytest.mark.parametrize(("rolled", "guard", "told"), [(5, 5, "3 → 5"), (2, 3, "stays 3")])
def test_a_ration_rerolls_guard_and_keeps_the_higher(rolled, guard, told):
    party, events = take(Plan(BRAM.id, RATIONS.id), given={"guard/1": rolled})
    assert (party.characters[BRAM.id].guard, party.items[RATIONS.id].uses) == (guard, 2)
    assert texts(events) == [f"Bram eats: Guard {told}."]


def test_ruling_rations_and_repairs_may_be_shared_and_one_adventurer_may_do_both():
    party, events = take(Plan(WREN.id, RATIONS.id, ROPE.id), given={"guard/2": 10})
    assert texts(events) == ["Wren eats: Guard 1 → 10.", "Repaired by Wren: Bram’s Rope."]
    assert party.items[ROPE.id].wear == Wear.SOUND


def test_ruling_the_action_may_mend_a_container():
    party, _ = take(Plan(BRAM.id, repair_id=SACK.id))
    assert party.items[SACK.id].usable_capacity == 5


def test_ruling_the_action_may_clear_one_condition():
    party, _ = take(Plan(BRAM.id, clear="Hungry"))
    assert party.characters[BRAM.id].conditions == ("Weary",)


def test_ruling_the_action_may_be_something_that_the_gm_writes_down():
    party, events = take(Plan(BRAM.id, other="copies the map"), Plan(WREN.id))
    assert (party, texts(events)) == (PARTY, ["Bram: copies the map."])


def test_the_last_ration_feeds_only_one():
    party = PARTY.with_items(held(RATIONS, BRAM, uses=1))
    assert take(Plan(BRAM.id, RATIONS.id), party=party)[0].items[RATIONS.id].archived
    with pytest.raises(Refusal, match="chosen for Wren has run out"):
        take(Plan(BRAM.id, RATIONS.id), Plan(WREN.id, RATIONS.id), party=party)


def test_rations_in_the_stash_are_within_reach():
    party, _ = take(Plan(BRAM.id, RATIONS.id), party=party_of(BRAM, RATIONS))
    assert party.items[RATIONS.id].uses == 2


@pytest.mark.parametrize(
    ("plans", "reason"),
    [
        ([Plan(BRAM.id, repair_id=KNIFE.id)], "takes a downtime action"),
        ([Plan(BRAM.id, repair_id=SPEAR.id)], "to repair is no longer with the party"),
        ([Plan(TAM.id, RATIONS.id)], "Someone in this breather is no longer"),
        ([Plan(BRAM.id, ROPE.id)], "Choose another"),
        ([Plan(WREN.id, clear="Hungry")], "Wren is not Hungry"),
        ([Plan(BRAM.id, repair_id=ROPE.id, clear="Weary")], "one ration and one action"),
        ([Plan(BRAM.id, RATIONS.id)] * 2, "one ration and one action"),
    ],
)
def test_what_a_breather_cannot_do_is_refused_with_the_reason(plans, reason):
    with pytest.raises(Refusal, match=reason):
        take(*plans)


def test_ruling_a_nights_rest_rerolls_everyones_guard_with_no_ration():
    party, _ = breather.rest(PARTY, script({"guard/1": 1, "guard/2": 9}))
    assert [each.guard for each in party.characters.values()] == [3, 9, 0]
    assert party.items == PARTY.items
