"""Counting the ways that a pool can fall, without listing them.

A face's reading depends only on how many dice show it and on whether any shows a 1. So the dice
are dealt out one face at a time, and rolls that have read alike so far are counted together.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from math import comb
from operator import add
from types import MappingProxyType

from rules.engine.pool import MAX_POOL, Face, Matches

# From a face, how many dice show it and whether any shows a 1: its extras, or None for no match.
Reader = Callable[[Face, int, bool], int | None]

# For each set of matched faces, how many ordered rolls give it, indexed by the number of dice.
_Tally = dict[tuple[Face, ...], list[int]]


@cache
def by_matches(dice: int, extras_of: Reader) -> tuple[tuple[Matches, int], ...]:
    """Each set of faces that can match, and in how many of the 6^dice rolls it does.

    Extras are given as 0: they have no say in whether monsters come or what becomes of the pool.
    """
    return tuple(
        (MappingProxyType(dict.fromkeys(matched, 0)), ways[dice])
        for matched, ways in _tally(extras_of).items()
        if ways[dice]
    )


def by_extras(face: Face, dice: int, extras_of: Reader) -> Counter[int]:
    """In how many of the 6^dice rolls `face` matches, by the number of its extras."""
    rolls: Counter[int] = Counter()
    for showing in range(dice + 1):
        rest = dice - showing
        if face is Face.RESPITE:
            cases = {showing > 0: 5**rest}
        else:
            cases = {False: 4**rest, True: 5**rest - 4**rest}
        for any_ones, ways in cases.items():
            extras = extras_of(face, showing, any_ones)
            if extras is not None:
                rolls[extras] += comb(dice, showing) * ways
    return rolls


@cache
def _tally(extras_of: Reader) -> _Tally:
    """Every size of pool at once: first the rolls with no 1, then the rolls with some."""
    total: _Tally = defaultdict(_no_rolls)
    for any_ones in (False, True):
        tally: _Tally = {(): [1] + [0] * MAX_POOL}
        for face in Face:
            tally = _deal(face, tally, any_ones, extras_of)
        for matched, ways in tally.items():
            total[matched] = list(map(add, total[matched], ways))
    return total


def _no_rolls() -> list[int]:
    return [0] * (MAX_POOL + 1)


def _deal(face: Face, tally: _Tally, any_ones: bool, extras_of: Reader) -> _Tally:
    """Add each possible number of dice showing `face` to the rolls in `tally`."""
    dealt: _Tally = defaultdict(_no_rolls)
    for showing in range(MAX_POOL + 1):
        if face is Face.RESPITE and (showing > 0) != any_ones:
            continue
        is_match = extras_of(face, showing, any_ones) is not None
        places = [(dice, comb(dice, showing)) for dice in range(showing, MAX_POOL + 1)]
        for matched, before in tally.items():
            after = dealt[(*matched, face) if is_match else matched]
            for (dice, placings), ways in zip(places, before, strict=False):
                after[dice] += placings * ways
    return dealt
