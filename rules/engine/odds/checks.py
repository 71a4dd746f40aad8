"""The wandering monster checks that the pool replaces, to set beside it."""

from collections import defaultdict
from enum import StrEnum
from functools import cache

from rules.engine.odds.waiting import Wait, wait

UNDERCLOCK_START = 20
# What a clock that lands on exactly 0 becomes.
UNDERCLOCK_REPRIEVE = 3

# The chance of each count that a turn can leave, and of None: monsters.
Turn = dict[int | None, float]


class Check(StrEnum):
    CLASSIC = "classic"
    OVERLOADED = "overloaded"
    UNDERCLOCK = "underclock"

    @property
    def label(self) -> str:
        return {
            Check.CLASSIC: "Classic check",
            Check.OVERLOADED: "Overloaded die",
            Check.UNDERCLOCK: "Underclock",
        }[self]


@cache
def check_wait(check: Check) -> Wait:
    match check:
        case Check.CLASSIC:
            return _one_in_six(every=2)
        case Check.OVERLOADED:
            return _one_in_six(every=1)
        case Check.UNDERCLOCK:
            return wait(UNDERCLOCK_START, _underclock)


def _one_in_six(*, every: int) -> Wait:
    def turn(until_check: int) -> Turn:
        return {until_check - 1: 1.0} if until_check > 1 else {None: 1 / 6, every: 5 / 6}

    return wait(every, turn)


def _underclock(clock: int) -> Turn:
    """Subtract an exploding d6, reading the clock after each die."""
    turn: Turn = defaultdict(float)
    for die in range(1, 7):
        left = clock - die or UNDERCLOCK_REPRIEVE
        if left < 0:
            turn[None] += 1 / 6
        elif die < 6:
            turn[left] += 1 / 6
        else:
            for following, chance in _underclock(left).items():
                turn[following] += chance / 6
    return turn
