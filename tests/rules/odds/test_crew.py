from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.engine import odds
from rules.engine.crew import action_roll
from rules.engine.crew.action_roll import Result
from rules.engine.errors import Refusal
from tests.rules import cases

CASES = cases.load("odds")


def every_reading(pool):
    rolls = product(range(1, 7), repeat=action_roll.dice_rolled(pool))
    return [action_roll.read(pool, faces) for faces in rolls]


def chances(outcomes):
    times = Counter(outcomes)
    return {outcome: Fraction(n, times.total()) for outcome, n in times.items()}


@pytest.mark.parametrize("case", CASES["friction_roll"], ids="{0[dice]} dice".format)
def test_the_worked_friction_rolls_come_out_exactly(case):
    assert odds.friction_roll(case["dice"]) == {result: Fraction(case[result]) for result in Result}


@pytest.mark.parametrize("dice", range(-1, 7))
def test_the_friction_roll_agrees_with_every_ordered_roll(dice):
    possible = {result: chance for result, chance in odds.friction_roll(dice).items() if chance}
    assert possible == chances(reading.result for reading in every_reading(dice))


def test_a_friction_roll_of_two_hundred_dice_is_still_exact():
    results = odds.friction_roll(200)
    assert list(results) == list(Result)
    assert results[Result.BOON] == Fraction(1, 6**200)
    assert sum(results.values()) == 1


@pytest.mark.parametrize("case", CASES["downtime_plan"], ids="{0[pools]}".format)
def test_the_worked_plans_come_out_exactly(case):
    plan = odds.downtime_plan(case["friction"], case["tier"], case["pools"])
    assert plan.no_new_entropy == Fraction(case["no_new_entropy"])
    assert plan.expected_entropy == Fraction(case["expected_entropy"])


@pytest.mark.parametrize("pools", [[], [0], [-2, 1], [3, 1], [1, 0, 2]], ids=str)
def test_a_plan_agrees_with_every_way_that_its_rolls_can_fall(pools):
    falls = product(*map(every_reading, pools))
    left = chances(max(0, 7 - sum(reading.effect for reading in fall)) for fall in falls)
    plan = odds.downtime_plan(7, 2, pools)
    assert plan.friction_left == left
    assert plan.no_new_entropy == sum(chance for n, chance in left.items() if n <= 2)
    assert plan.expected_entropy == sum(max(0, n - 2) * chance for n, chance in left.items())


def test_a_crew_already_down_to_tier_gains_no_entropy():
    plan = odds.downtime_plan(2, 2, [])
    assert (plan.no_new_entropy, plan.expected_entropy) == (1, 0)


def test_forty_actions_clear_two_hundred_friction_only_if_all_are_critical():
    assert odds.downtime_plan(200, 0, [2] * 40).no_new_entropy == Fraction(1, 36**40)


def test_the_coming_friction_roll_is_weighed_over_what_the_plan_may_leave():
    # One die leaves 2, 1 or 0 of 3 Friction, on 1-3, 4-5 and 6.
    results = odds.friction_roll_after(odds.downtime_plan(3, 0, [1]), lambda left: left)
    assert results[Result.MISSION_CRITICAL] == Fraction(1, 2) * Fraction(1, 36)
    assert sum(results.values()) == 1


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ((-1, 2, [1]), "below 0"),
        ((5, -1, [1]), "below 0"),
        ((5, 2, [1] * 101), "100 actions, not 101"),
        ((5, 2, [51, 1]), "50 dice, not 51"),
    ],
)
def test_a_plan_past_the_limits_is_refused(plan, message):
    with pytest.raises(Refusal, match=message):
        odds.downtime_plan(*plan)


def test_a_friction_roll_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="5,000 dice, not 1,000,000,000"):
        odds.friction_roll(10**9)
