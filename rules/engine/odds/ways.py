"""The ways that a pool can fall, under a set of house rules."""

from collections import Counter
from functools import cache

from rules.engine import procedures
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face, Matches
from rules.engine.procedures import counting, odds_rules

__all__ = ["ODDS_RULES", "by_extras", "by_matches", "odds_rules"]

# The house rules that change a pool's odds.
ODDS_RULES = tuple(name for draft in procedures.DRAFTS for name in draft.odds_rules)


@cache
def by_matches(dice: int, rules: HouseRules) -> tuple[tuple[Matches, int], ...]:
    return counting.by_matches(dice, procedures.pool_of(rules).reader)


def by_extras(face: Face, dice: int, rules: HouseRules) -> Counter[int]:
    return counting.by_extras(face, dice, procedures.pool_of(rules).reader)
