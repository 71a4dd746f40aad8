"""The odds over many turns in peril, with base friction held fixed."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from rules.engine import procedures
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules, pool_rules
from rules.engine.odds import chain, steps
from rules.engine.odds.steps import MET, Position
from rules.engine.odds.waiting import Wait, wait
from rules.engine.pool import MAX_POOL, Face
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
    # The share of turns that leave a pool at its cap.
    at_cap: float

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
    allowed = range(MAX_POOL + 1) if rules.pool else BASES
    if base not in allowed:
        raise Refusal(f"Base friction is 0 to {allowed[-1]}, not {base}.")
    return steps.position(procedures.of(rules, base=min(base, pool_rules(rules).most_base)))


@lru_cache(maxsize=128)
def _long_run(start: Position) -> LongRun:
    events: dict[Result, float] = defaultdict(float, dict.fromkeys(Face, 0.0))
    met = at_cap = 0.0
    for position, share in chain.shares(chain.settled(chain.explore(start, steps.onward))).items():
        step = steps.step(position)
        at_cap += share * (
            position.procedure.level == pool_rules(position.procedure.rules).most_dice
        )
        met += 100 * share * step.met
        for result, expected in step.expected.items():
            events[result] += 100 * share * expected
    return LongRun(
        start.procedure.base,
        MappingProxyType(dict(events)),
        met,
        at_cap if isinstance(start.procedure, procedures.Pool) else 0,
    )


@lru_cache(maxsize=128)
def _monster_wait(start: Position) -> Wait:
    def turn(position: Position) -> dict[Position | None, float]:
        moves: dict[Position | None, float] = dict(steps.onward(position, MET).items())
        met = steps.step(position).chance(MET)
        return moves | {None: float(met)} if met else moves

    return wait(start, turn)
