"""Counting the ways that a pool can fall, without listing them.

A face's reading depends only on how many dice show it and on whether any shows a 1. So the dice
are dealt out one face at a time, and rolls that have read alike so far are counted together.
"""

from collections import Counter, defaultdict
from functools import cache
from math import comb
from operator import add
from types import MappingProxyType

from rules.engine import pool
from rules.engine.house_rules import Draft, HouseRules
from rules.engine.pool import MAX_POOL, Face, Matches

# The house rules that change the odds. Both are Jewelsea's.
ODDS_RULES = ("ones_never_match", "extras_past_needed")

# For each set of matched faces, how many ordered rolls give it, indexed by the number of dice.
Tally = dict[tuple[Face, ...], list[int]]


def odds_rules(rules: HouseRules) -> HouseRules:
    """`rules` with all else at its default, so that campaigns with equal odds share one answer."""
    kept = {name: getattr(rules, name) for name in ODDS_RULES if rules.is_jewelsea}
    return HouseRules(Draft(rules.draft), **kept)


@cache
def by_matches(dice: int, rules: HouseRules) -> tuple[tuple[Matches, int], ...]:
    """Each set of faces that can match, and in how many of the 6^dice rolls it does.

    Extras are given as 0: they have no say in whether monsters come or what becomes of the pool.
    """
    return tuple(
        (MappingProxyType(dict.fromkeys(matched, 0)), ways[dice])
        for matched, ways in _tally(rules).items()
        if ways[dice]
    )


def by_extras(face: Face, dice: int, rules: HouseRules) -> Counter[int]:
    """In how many of the 6^dice rolls `face` matches, by the number of its extras."""
    rolls: Counter[int] = Counter()
    for showing in range(dice + 1):
        rest = dice - showing
        if face is Face.RESPITE:
            cases = {showing > 0: 5**rest}
        else:
            cases = {False: 4**rest, True: 5**rest - 4**rest}
        for any_ones, ways in cases.items():
            extras = pool.extras(face, showing, any_ones=any_ones, rules=rules)
            if extras is not None:
                rolls[extras] += comb(dice, showing) * ways
    return rolls


@cache
def _tally(rules: HouseRules) -> Tally:
    """Every size of pool at once: first the rolls with no 1, then the rolls with some."""
    total: Tally = defaultdict(_no_rolls)
    for any_ones in (False, True):
        tally: Tally = {(): [1] + [0] * MAX_POOL}
        for face in Face:
            tally = _deal(face, tally, any_ones, rules)
        for matched, ways in tally.items():
            total[matched] = list(map(add, total[matched], ways))
    return total


def _no_rolls() -> list[int]:
    return [0] * (MAX_POOL + 1)


def _deal(face: Face, tally: Tally, any_ones: bool, rules: HouseRules) -> Tally:
    """Add each possible number of dice showing `face` to the rolls in `tally`."""
    dealt: Tally = defaultdict(_no_rolls)
    for showing in range(MAX_POOL + 1):
        if face is Face.RESPITE and (showing > 0) != any_ones:
            continue
        is_match = pool.extras(face, showing, any_ones=any_ones, rules=rules) is not None
        places = [(dice, comb(dice, showing)) for dice in range(showing, MAX_POOL + 1)]
        for matched, before in tally.items():
            after = dealt[(*matched, face) if is_match else matched]
            for (dice, placings), ways in zip(places, before, strict=False):
                after[dice] += placings * ways
    return dealt
