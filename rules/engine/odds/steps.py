"""One turn of any procedure, with all of the ways that it can go."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from rules.engine import procedures
from rules.engine.procedures import Procedure
from rules.engine.results import Result

# Encounters, and spoors that arrive. It is counted beside the results, which go by their slugs.
MET = "met"


class Position(NamedTuple):
    """All that one turn hands on to the next."""

    procedure: Procedure
    spoor_waiting: bool


class Move(NamedTuple):
    to: Position
    # What comes at least once on the way.
    brings: frozenset[str]
    chance: Fraction


@dataclass(frozen=True, slots=True)
class Step:
    moves: tuple[Move, ...]
    expected: Mapping[Result, Fraction]
    met: Fraction

    def chance(self, *of: str) -> Fraction:
        """That any of these comes."""
        bringing = (move.chance for move in self.moves if not move.brings.isdisjoint(of))
        return sum(bringing, Fraction())


def position(procedure: Procedure, *, spoor_waiting: bool = False) -> Position:
    """Without what leaves the odds alone, so that campaigns share their answers."""
    return Position(replace(procedure, rules=procedures.odds_rules(procedure.rules)), spoor_waiting)


def next_step(procedure: Procedure, *, spoor_waiting: bool = False) -> Step:
    return step(position(procedure, spoor_waiting=spoor_waiting))


@lru_cache(maxsize=1024)
def step(start: Position) -> Step:
    procedure, waiting = start
    ways: dict[tuple[Position, frozenset[str]], Fraction] = defaultdict(Fraction)
    met = Fraction()
    for found, after, chance in procedure.outcomes(spoor_waiting=waiting):
        meetings, waits = procedure.meetings(found, spoor_waiting=waiting)
        brings = frozenset([*(result.slug for result in found), *[MET] * meetings])
        ways[Position(after, waits), brings] += chance
        met += meetings * chance
    moves = tuple(Move(to, brings, chance) for (to, brings), chance in ways.items())
    return Step(moves, MappingProxyType(dict(procedure.expected())), met)
