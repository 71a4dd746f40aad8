"""One turn of any procedure, with all of the ways that it can go."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from rules.engine.procedures import Procedure
from rules.engine.results import BY_SLUG, Result

# Encounters, and spoors that arrive. It is counted beside the results, which go by their slugs.
MET = "met"


class Position(NamedTuple):
    """All that one turn hands on to the next."""

    procedure: Procedure
    spoor_waiting: bool


@dataclass(frozen=True, slots=True)
class Step:
    start: Position
    expected: Mapping[Result, Fraction]
    met: Fraction

    def chance(self, *of: str) -> Fraction:
        """That any of these comes."""
        return Fraction(1) - sum(moves(self.start, frozenset(of)).values())


def position(procedure: Procedure, *, spoor_waiting: bool = False) -> Position:
    return Position(procedure.for_odds(), spoor_waiting)


def next_step(procedure: Procedure, *, spoor_waiting: bool = False) -> Step:
    return step(position(procedure, spoor_waiting=spoor_waiting))


@lru_cache(maxsize=1024)
def step(start: Position) -> Step:
    procedure, waiting = start
    met = sum((e.met * e.chance for e in procedure.outcomes(spoor_waiting=waiting)), Fraction())
    return Step(start, MappingProxyType(dict(procedure.expected())), met)


@lru_cache(maxsize=2048)
def moves(start: Position, but: frozenset[str] = frozenset()) -> Mapping[Position, Fraction]:
    """Where the turn can lead without bringing any of `but`, and how likely that is."""
    spared = [BY_SLUG[each] for each in but - {MET}]
    found: dict[Position, Fraction] = defaultdict(Fraction)
    for outcome in start.procedure.outcomes(spoor_waiting=start.spoor_waiting, but=spared):
        if not (outcome.met and MET in but):
            found[Position(outcome.after, outcome.spoor_waiting)] += outcome.chance
    return MappingProxyType(dict(found))


def onward(start: Position, *but: str) -> dict[Position, float]:
    return {to: float(chance) for to, chance in moves(start, frozenset(filter(None, but))).items()}
