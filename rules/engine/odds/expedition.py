"""The odds over many turns in peril, with base friction held fixed."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from rules.engine import procedures
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.odds import chain, steps
from rules.engine.odds.steps import MET, Position
from rules.engine.odds.waiting import Wait, wait
from rules.engine.pool import Face
from rules.engine.results import Result

# Base friction is a die for each of three conditions.
BASES = range(4)


@dataclass(frozen=True, slots=True)
class LongRun:
    """Figures for each 100 turns."""

    base: int
    # With extras. Spoor counts both the signs and their arrivals.
    events: Mapping[Result, float]
    # Encounters, and spoors that arrive.
    met: float

    @property
    def turns_between_monsters(self) -> float:
        return 100 / self.met if self.met else math.inf


def long_run(rules: HouseRules, base: int = 0) -> LongRun:
    return _long_run(_fresh(rules, base))


def monster_wait(rules: HouseRules, base: int = 0) -> Wait:
    """The wait for the first monsters, from a fresh start with no spoor waiting."""
    return _monster_wait(_fresh(rules, base))


def _fresh(rules: HouseRules, base: int) -> Position:
    """Where there is no base friction, every load gives the same odds."""
    if base not in BASES:
        raise Refusal(f"Base friction is {BASES[0]} to {BASES[-1]}, not {base}.")
    return Position(procedures.of(procedures.odds_rules(rules), base=base), False)


@lru_cache(maxsize=128)
def _long_run(start: Position) -> LongRun:
    def turn(position: Position) -> dict[Position, float]:
        moves: dict[Position, float] = defaultdict(float)
        for move in steps.step(position).moves:
            moves[move.to] += move.chance
        return moves

    events: dict[Result, float] = defaultdict(float, dict.fromkeys(Face, 0.0))
    met = 0.0
    for position, share in chain.shares(chain.settled(chain.explore(start, turn))).items():
        step = steps.step(position)
        met += 100 * share * step.met
        for result, expected in step.expected.items():
            events[result] += 100 * share * expected
    return LongRun(start.procedure.base, MappingProxyType(dict(events)), met)


@lru_cache(maxsize=128)
def _monster_wait(start: Position) -> Wait:
    def turn(position: Position) -> dict[Position | None, float]:
        moves: dict[Position | None, float] = defaultdict(float)
        for move in steps.step(position).moves:
            moves[None if MET in move.brings else move.to] += move.chance
        return moves

    return wait(start, turn)
