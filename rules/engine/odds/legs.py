"""The odds of a journey through several environments, each of which keeps its own spoor."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.engine.odds import journey, steps
from rules.engine.odds.steps import MET, Position
from rules.engine.procedures import Procedure


class Leg(NamedTuple):
    environment: Hashable
    turns: int


class Along(NamedTuple):
    # The chance of no encounter, and how many of each event to expect.
    clear: float
    expected: Mapping[str, float]


# The procedure as it stands, and the environments in which a spoor waits.
_Standing = tuple[Procedure, frozenset[Hashable]]


def along(procedure: Procedure, legs: Sequence[Leg], waiting: Collection[Hashable] = ()) -> Along:
    """With base friction held fixed, and no breather on the way."""
    start = steps.position(procedure).procedure, frozenset(waiting)
    unmet: dict[_Standing, float] = {start: 1.0}
    every, expected = dict(unmet), defaultdict[str, float](float)
    for n, leg in enumerate(legs):
        for standing, share in every.items():
            for what, mean in _ahead(standing, leg).expected.items():
                expected[what] += share * mean
        if later := {each.environment for each in legs[n + 1 :]}:
            unmet, every = _cross(unmet, leg, later, but=MET), _cross(every, leg, later, but="")
    clear = sum(share * _ahead(each, legs[-1]).clear for each, share in unmet.items())
    return Along(clear, expected)


def _ahead(standing: _Standing, leg: Leg) -> journey.Ahead:
    procedure, waiting = standing
    return journey.ahead(procedure, leg.turns, spoor_waiting=leg.environment in waiting)


def _cross(
    shares: Mapping[_Standing, float], leg: Leg, later: set[Hashable], but: str
) -> dict[_Standing, float]:
    """A spoor where the party will not pass again is forgotten, which keeps the cases few."""
    after: dict[_Standing, float] = defaultdict(float)
    for (procedure, waiting), share in shares.items():
        start = Position(procedure, leg.environment in waiting)
        for end, chance in _ends(start, leg.turns, but).items():
            still = (
                waiting | {leg.environment} if end.spoor_waiting else waiting - {leg.environment}
            )
            after[end.procedure, still & later] += share * chance
    return after


@lru_cache(maxsize=2048)
def _ends(start: Position, turns: int, but: str) -> Mapping[Position, float]:
    """Where so many turns can end without bringing `but`. Halves are shared between lengths."""
    if turns <= 1:
        return steps.onward(start, but) if turns else {start: 1.0}
    first = 1 << (turns - 1).bit_length() - 1
    ends: dict[Position, float] = defaultdict(float)
    for middle, share in _ends(start, first, but).items():
        for end, chance in _ends(middle, turns - first, but).items():
            ends[end] += share * chance
    return ends
