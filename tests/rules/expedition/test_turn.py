from dataclasses import replace
from random import Random

import pytest

from rules.engine.house_rules import HouseRules
from rules.engine.library.tables import Environment
from rules.engine.party import Status, Wear
from rules.engine.roller import Roller
from tests.rules.builders import (
    BRAM,
    FEAR_THE_DARK,
    JEWELSEA,
    ROPE,
    SACK,
    TAM,
    WREN,
    held,
    play,
    scene_of,
    script,
    take,
    texts,
)

both_drafts = pytest.mark.parametrize("rules", [JEWELSEA, FEAR_THE_DARK], ids=lambda r: r.draft)


def test_ruling_events_resolve_in_face_order():
    _, events = play(scene_of(BRAM), [6, 5, 4, 3, 2, 1] * 2, rules=FEAR_THE_DARK)
    kinds = [event.kind for event in events]
    assert kinds == ["respite", "grind", "inventory", "environment", "spoor", "encounter"]


def test_ruling_each_event_sees_what_the_earlier_ones_did():
    scene = scene_of(BRAM, held(SACK, BRAM), held(ROPE, SACK, 4))
    _, events = play(scene, [3, 3, 3], {"inventory/0/slot": 1, "inventory/1/slot": 11})
    assert texts(events) == ["Torn: Bram’s Sack, 5 → 2 slots.", "Damaged: Bram’s Rope."]


def test_two_mishaps_on_one_item_in_one_turn_break_it():
    given = {"inventory/0/slot": 1, "inventory/1/slot": 1}
    scene, events = play(scene_of(BRAM, held(ROPE, BRAM)), [3, 3, 3], given)
    assert texts(events) == ["Damaged: Bram’s Rope.", "Broken: Bram’s Rope."]
    assert scene.party.items[ROPE.id].wear == Wear.BROKEN


@pytest.mark.parametrize(
    ("guard", "left", "text"),
    [
        (6, 4, "Bram loses 2 Guard: 6 → 4."),
        (1, 0, "Bram loses 1 Guard: 1 → 0."),
        (0, 0, "Bram has no Guard left to lose."),
    ],
)
def test_grind_takes_2_guard_stops_at_0_and_can_pick_someone_at_0(guard, left, text):
    scene = scene_of(replace(BRAM, guard=guard), WREN)
    scene, events = play(scene, [2, 2], {"grind/0/victim": BRAM.id})
    assert scene.party.adventurers == [replace(BRAM, guard=left), WREN]
    assert texts(events) == [text]


def test_house_rule_the_amount_of_a_grind():
    scene, _ = play(scene_of(BRAM), [2, 2], rules=HouseRules(grind_amount=5))
    assert scene.party.adventurers[0].guard == 1


def test_ruling_an_extra_is_one_more_event_with_its_own_victim_and_rolls():
    given = {"grind/0/victim": WREN.id, "grind/1/victim": BRAM.id}
    given |= {"environment/0/row": 1, "environment/1/row": 2, "environment/1/0/12:1d4": 3}
    _, events = play(scene_of(BRAM, WREN), [2, 2, 2, 4, 4, 4], given)
    assert texts(events) == [
        "Wren loses 2 Guard: 6 → 4.",
        "Bram loses 2 Guard: 6 → 4.",
        "A door slams.",
        "Water rises 3 inches.",
    ]


@pytest.mark.parametrize("face", [2, 3])
def test_the_lot_falls_on_anyone_with_the_party_and_nobody_else(face):
    _, events = play(scene_of(BRAM, replace(WREN, status=Status.AWAY), TAM), [face] * 20)
    assert {event.character_id for event in events} == {BRAM.id, TAM.id}


@both_drafts
def test_with_an_empty_party_grind_and_inventory_are_logged_and_do_nothing(rules):
    before = scene_of(replace(BRAM, status=Status.DEAD), held(ROPE, BRAM))
    after, events = play(before, [2, 2, 3, 3], rules=rules)
    assert after.party == before.party
    assert texts(events) == [
        "Grind, but nobody is with the party.",
        "Mishap, but nobody is with the party.",
    ]


@both_drafts
def test_ruling_both_drafts_roll_on_the_events_table(rules):
    _, [event] = play(scene_of(BRAM), [4, 4], {"environment/0/row": 1}, rules)
    assert (event.text, event.detail) == ("A door slams.", "Crypt, 1d2: 1")


@both_drafts
def test_ruling_both_drafts_roll_a_d20_against_the_inventory(rules):
    scene = scene_of(BRAM, WREN, held(ROPE, WREN, 3))
    _, events = play(scene, [3, 3], {"inventory/0/victim": WREN.id, "inventory/0/slot": 4}, rules)
    assert texts(events) == ["Damaged: Wren’s Rope."]


def test_ruling_fear_the_darks_grind_gives_everyone_the_first_condition_they_lack():
    wren, tam = replace(WREN, conditions=("hungry",)), replace(TAM, status=Status.AWAY)
    scene = scene_of(replace(BRAM, conditions=("Weary",)), wren, tam)
    scene, events = play(scene, [2, 2, 2], rules=FEAR_THE_DARK)
    assert texts(events) == ["Bram is now Hungry.", "Wren is now Weary."]
    assert list(scene.party.characters.values()) == [
        replace(BRAM, conditions=("Weary", "Hungry")),
        replace(WREN, conditions=("hungry", "Weary")),
        tam,
    ]


def test_someone_with_every_condition_gains_none_and_the_gm_is_told():
    before = scene_of(replace(BRAM, conditions=("Hungry", "Weary")))
    after, events = play(before, [2, 2], rules=FEAR_THE_DARK)
    assert after.party == before.party
    assert texts(events) == ["Bram already has every condition in the Grind order."]


def test_with_no_grind_order_the_gm_chooses_the_condition():
    _, [event] = play(scene_of(BRAM, environment=Environment()), [2, 2], rules=FEAR_THE_DARK)
    assert "of the GM’s choosing" in event.text


def test_a_waived_match_does_nothing_and_still_resets_the_pool():
    before = scene_of(BRAM)
    after, events = play(before, [2, 2], {"grind/0/waived": True})
    assert (after, texts(events)) == (replace(before, pool=0), ["Grind: waived."])


def test_a_replay_with_one_roll_changed_leaves_the_other_events_as_they_were():
    scene = replace(scene_of(BRAM, WREN), pool=7)
    first = script({"pool": [2, 2, 3, 3, 4, 4, 6, 6], "grind/0/victim": BRAM.id})
    _, _, [grind, *others] = take(scene, JEWELSEA, first)
    again = Roller(Random(1), first.rolled | {f"{grind.key}victim": WREN.id})
    _, _, [changed, *unchanged] = take(scene, JEWELSEA, again)
    assert (changed.character_id, unchanged) == (WREN.id, others)
