"""The odds of a Score, against every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.crew import action_roll, score
from rules.engine.crew.cycle import CrewRules
from rules.engine.odds import scores as odds
from rules.engine.odds.scores import Routine


def rolls(pool):
    return list(product(range(1, 7), repeat=action_roll.dice_rolled(pool)))


@pytest.mark.parametrize("pools", [(-1,), (0,), (1,), (2,), (4,), (0, 2), (1, 1, 2)])
def test_each_results_chance_is_its_share_of_all_rolls(pools):
    every = product(*([score.outcome(pool, faces) for faces in rolls(pool)] for pool in pools))
    ways = Counter(map(score.best, every))
    assert odds.outcomes(*pools) == {
        each: Fraction(ways[each], ways.total()) for each in score.Outcome
    }


def test_the_chances_of_a_trauma_and_of_overindulging():
    assert odds.trauma_from_resisting(1, marked=6, boxes=9) == Fraction(1, 2)
    assert odds.trauma_from_resisting(1, marked=3, boxes=9) == 0
    assert odds.overindulging(1, marked=4) == Fraction(1, 3)


def collapses(routine, cycles, entropy, left_over=0):
    """The rules restated, with one die for each action."""
    if entropy >= 4 or not cycles:
        return Fraction(entropy >= 4)
    if routine.burns and not routine.rules.remainder_clears_early:
        entropy = max(0, entropy - left_over // 2)
    pool, total = 1 - (routine.penalty and entropy > 0), Fraction()
    shed = Counter(action_roll.read(pool, faces).effect for faces in rolls(pool))
    for amount, ways in shed.items():
        over = routine.friction - amount - routine.tier
        after = entropy + max(0, over), routine.tier * (over > 0)
        total += Fraction(ways, shed.total()) * collapses(routine, cycles - 1, *after)
    return total


@pytest.mark.parametrize(("burns", "penalty", "early"), list(product((False, True), repeat=3)))
def test_the_chance_of_collapse_follows_every_path_of_cycles(burns, penalty, early):
    routine = Routine(2, 5, (1,), burns, penalty, CrewRules(remainder_clears_early=early))
    chances = odds.collapse_within(routine, 4, entropy=1)
    assert chances == [collapses(routine, cycles, 1) for cycles in (1, 2, 3, 4)]
    assert 0 < chances[-1] < 1


def test_a_crew_that_sheds_nothing_collapses_on_time_and_one_that_has_already_is_certain():
    assert odds.collapse_within(Routine(2, 4, ()), 3) == [0, 1, 1]
    assert odds.collapse_within(Routine(2, 0, ()), 1, entropy=4) == [1]
