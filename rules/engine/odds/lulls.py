"""How long a pool stays quiet."""

from functools import lru_cache
from typing import NamedTuple

from rules.engine.odds import steps
from rules.engine.procedures import Pool
from rules.engine.results import BY_SLUG

# This many quiet turns and more are counted together.
LONG = 7


class Lull(NamedTuple):
    # The chance of 0, 1, … quiet turns before the next match.
    chances: tuple[float, ...]
    mean: float
    # The dice that the match comes on, on average.
    dice: float


@lru_cache(maxsize=256)
def lull(pool: Pool) -> Lull:
    """From a pool that can match. With no match it only grows, and at its cap it stays."""
    chances, reached, mean, dice = [0.0] * (LONG + 1), 1.0, 0.0, 0.0
    for quiet in range(pool.ruleset.most_dice + LONG):
        match = float(steps.next_step(pool).chance(*BY_SLUG))
        chances[min(quiet, LONG)] += (ending := reached * match)
        mean, dice, reached = mean + ending * quiet, dice + ending * pool.dice, reached - ending
        pool = pool.rolling(pool.dice + pool.ruleset.dice_per_step)
    chances[LONG] += reached
    return Lull(tuple(chances), mean + reached * (quiet + 1 / match), dice + reached * pool.dice)
