from dataclasses import replace
from itertools import combinations_with_replacement

import pytest

from rules.engine import procedures
from rules.engine.expedition import turn
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
from tests.rules import cases
from tests.rules.builders import (
    BRAM,
    FEAR_THE_DARK,
    JEWELSEA,
    PLATE,
    RATIONS,
    SACK,
    STATUE,
    WREN,
    held,
    play,
    scene_of,
    script,
    stones,
    take,
)

CASES = cases.load("pool")
ARMOR = held(PLATE, BRAM, worn=True)
# A party for each base friction, which no one mishap can change.
PARTIES = [[BRAM], [BRAM, WREN, ARMOR], [BRAM, ARMOR], [BRAM, ARMOR, STATUE]]


def read(faces, rules=JEWELSEA):
    return {each.result.slug: each.extras for each in procedures.of(rules).read(tuple(faces))}


@pytest.mark.parametrize("case", CASES["jewelsea"], ids=lambda case: str(case["dice"]))
def test_jewelseas_worked_cases(case):
    scene, _ = play(scene_of(*PARTIES[case["base"]]), case["dice"])
    assert (read(case["dice"]), scene.pool) == (case["matches"], case["pool_after"])


@pytest.mark.parametrize("case", CASES["fear_the_dark"], ids=lambda case: str(case["dice"]))
def test_fear_the_darks_worked_cases(case):
    scene = scene_of(BRAM, ARMOR, spoor=turn.Spoor() if case["spoor_waiting"] else None)
    scene, _ = play(scene, case["dice"], rules=FEAR_THE_DARK)
    assert (read(case["dice"], FEAR_THE_DARK), scene.pool) == (case["matches"], case["pool_after"])


def test_ruling_two_or_more_1s_are_a_respite_with_no_extras_that_resets_the_pool():
    before = scene_of(BRAM, STATUE)
    after, events = play(before, [1, 1, 1, 1])
    assert read([1, 1, 1, 1]) == {"respite": 0}
    assert after == replace(before, pool=1)
    assert [event.text for event in events] == ["Respite: the pool resets."]


def test_house_rule_1s_never_match_but_still_hold_off_a_pair():
    scene, events = play(scene_of(BRAM), [1, 1, 3, 3], rules=HouseRules(ones_never_match=True))
    assert (scene.pool, events) == (4, [])


def test_ruling_each_die_past_the_second_is_an_extra():
    assert [read([4] * n)["environment"] for n in (2, 3, 4)] == [0, 1, 2]


def test_ruling_extras_count_past_the_second_even_when_a_1_made_three_necessary():
    assert read([1, 4, 4, 4]) == {"environment": 1}


def test_house_rule_extras_count_past_the_number_needed():
    rules = HouseRules(extras_past_needed=True)
    assert read([1, 4, 4, 4], rules) == {"environment": 0}
    assert read([4, 4, 4], rules) == {"environment": 1}


def test_jewelseas_house_rules_leave_fear_the_dark_alone():
    rules = replace(FEAR_THE_DARK, ones_never_match=True, extras_past_needed=True)
    assert read([1, 1, 4, 4, 4, 4], rules) == {"respite": 0, "environment": 0}


def test_12_dice_always_match():
    assert all(read(faces) for faces in combinations_with_replacement(Face, 12))


@pytest.mark.parametrize("base", range(4))
def test_ruling_until_its_first_roll_the_pool_follows_base_friction(base):
    _, roll, _ = take(scene_of(*PARTIES[base]), JEWELSEA, script())
    assert len(roll.faces) == base + 1


def test_fear_the_dark_has_no_base_friction():
    _, roll, _ = take(scene_of(*PARTIES[3]), FEAR_THE_DARK, script())
    assert len(roll.faces) == 1


def test_between_resets_a_change_in_base_friction_leaves_the_pool_as_it_is():
    _, roll, _ = take(replace(scene_of(*PARTIES[3]), pool=0), JEWELSEA, script())
    assert len(roll.faces) == 1


def test_ruling_the_reset_is_worked_out_after_the_turns_events():
    tearing = scene_of(BRAM, held(SACK, BRAM), *stones(SACK, range(5)))
    lightening = scene_of(BRAM, held(RATIONS, BRAM, uses=1), *stones(BRAM, range(1, 10)))
    for scene, bases in (tearing, (0, 2)), (lightening, (2, 0)):
        after, _ = play(scene, [3, 3], {"inventory/0/slot": 1})
        assert (turn.base(scene.party, JEWELSEA), after.pool) == bases


def test_ruling_at_20_dice_the_pool_stops_growing_and_is_still_rolled():
    full = replace(scene_of(BRAM), pool=20)
    scene, _, events = take(full, FEAR_THE_DARK, script({"pool": [4] * 20}))
    assert (scene.pool, len(events)) == (20, 1)
