from dataclasses import replace

import pytest

from rules.engine.crew import action_roll, cycle
from rules.engine.crew.cycle import Crew, CrewRules, Fallout, Magnitude, Phase
from rules.engine.errors import Refusal
from tests.rules import cases

CASES, RULES = cases.load("crew"), CrewRules()
MINOR = Fallout(Magnitude.MINOR)


def in_score(**tracks):
    return Crew(phase=Phase.SCORE, **tracks)


def with_remainder(rules=RULES):
    """Tier 2, with 2 left over and Entropy 3, as the next Score starts."""
    settled, _ = cycle.settle(Crew(tier=2, friction=5, phase=Phase.DOWNTIME))
    return cycle.start_score(settled, rules)[0]


@pytest.mark.parametrize("case", CASES["rolls"])
def test_worked_rolls(case):
    reading = action_roll.read(case["pool"], case["dice"])
    assert (reading.effect, reading.result) == (case["friction_removed"], case["friction_roll"])
    assert action_roll.dice_rolled(case["pool"]) == len(case["dice"])


@pytest.mark.parametrize("case", CASES["settling"])
def test_worked_settlings(case):
    before = Crew(case["tier"], case["friction"], case["entropy"], phase=Phase.DOWNTIME)
    after, _ = cycle.settle(before)
    dice = cycle.friction_pool(before, after, RULES)
    assert {"friction": after.friction, "entropy": after.entropy, "roll_dice": dice} == case[
        "after"
    ]


@pytest.mark.parametrize("pool", [0, -2])
def test_with_no_dice_or_fewer_two_sixes_are_no_critical(pool):
    assert action_roll.read(pool, [6, 6]) == action_roll.Reading(6, critical=False)


def test_the_three_additions_stack():
    assert Fallout(Magnitude.CATASTROPHIC, True, True, True).gain(RULES) == 7


def test_the_reduction_is_two_at_most():
    assert Fallout(Magnitude.CATASTROPHIC, reduction=3).gain(RULES) == 2


def test_a_scores_gain_is_never_below_zero():
    after, _ = cycle.end_score(
        in_score(friction=3), "", Fallout(Magnitude.MINOR, reduction=2), RULES
    )
    assert after.friction == 3


def test_house_rule_the_four_sizes():
    later = CrewRules(major=4, catastrophic=6)
    assert [Fallout(size).gain(later) for size in Magnitude] == [1, 2, 4, 6]


@pytest.mark.parametrize(("burned", "entropy"), [(1, 3), (2, 2), (3, 2), (4, 1), (9, 0)])
def test_every_two_burned_vent_one_and_an_odd_point_is_lost(burned, entropy):
    burning, _ = cycle.burn(in_score(friction=9, entropy=3), ["trouble"] * burned)
    after, _ = cycle.end_score(burning, "", MINOR, RULES)
    assert (after.entropy, after.burned) == (entropy, 0)


def test_burning_more_than_the_crew_has_is_refused():
    with pytest.raises(Refusal, match="only 1 Friction"):
        cycle.burn(in_score(friction=1), ["one", "two"])


def test_the_remainder_lasts_through_the_next_score_and_is_burned_first():
    strained, _ = cycle.add_friction(with_remainder(), 2, "an alarm")
    burning, _ = cycle.burn(strained, ["a jam"])
    assert (burning.friction, burning.remainder) == (3, 1)


def test_a_score_ends_by_venting_then_clearing_then_adding_and_mid_score_friction_stays():
    strained, _ = cycle.add_friction(replace(with_remainder(), friction=3, remainder=3), 2, "alarm")
    after, lines = cycle.end_score(cycle.burn(strained, ["a", "b"])[0], "Job", MINOR, RULES)
    assert [(line.friction, line.entropy) for line in lines] == [(0, -1), (-1, 0), (1, 0)]
    assert (after.friction, after.remainder) == (3, 0)


def test_the_remainder_never_reaches_the_next_downtime():
    assert cycle.end_score(with_remainder(), "", MINOR, RULES)[0].friction == 1


def test_house_rule_the_remainder_clears_as_the_score_starts():
    started = with_remainder(CrewRules(remainder_clears_early=True))
    assert (started.friction, started.remainder) == (0, 0)


@pytest.mark.parametrize(
    ("rules", "dice"),
    [
        (RULES, 8),
        (CrewRules(roll_without_tier=True), 6),
    ],
)
def test_the_friction_rolls_dice(rules, dice):
    before = Crew(tier=2, friction=5, entropy=1, phase=Phase.DOWNTIME)
    assert cycle.friction_pool(before, cycle.settled(before), rules) == dice


def test_house_rule_before_settling_counts_the_friction_that_tier_absorbs():
    before = Crew(tier=2, friction=2, phase=Phase.DOWNTIME)
    rules = CrewRules(roll_before_settling=True)
    assert cycle.friction_pool(before, cycle.settled(before), rules) == 4


def test_friction_is_not_reduced_below_zero():
    assert cycle.reduce_friction(Crew(friction=2, phase=Phase.DOWNTIME), 5, "")[0].friction == 0


def test_a_downtime_settles_once():
    with pytest.raises(Refusal, match="between Scores"):
        cycle.settle(cycle.settle(Crew(phase=Phase.DOWNTIME))[0])


def test_falling_below_four_by_any_means_lifts_the_collapse():
    collapsing = in_score(friction=2, entropy=4)
    vented, _ = cycle.end_score(cycle.burn(collapsing, ["a", "b"])[0], "", MINOR, RULES)
    assert [cycle.is_collapsing(each, RULES) for each in (collapsing, vented)] == [True, False]
