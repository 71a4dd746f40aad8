"""The odds over many turns in peril, with base friction held fixed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from rules.engine import pool
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.odds import chain, ways
from rules.engine.odds.roll import one_roll
from rules.engine.odds.waiting import Wait, wait
from rules.engine.pool import Face

# Base friction is a die for each of three conditions.
BASES = range(4)


@dataclass(frozen=True, slots=True)
class LongRun:
    """Figures for each 100 turns."""

    base: int
    # With extras. Spoor counts both the signs and their arrivals.
    events: Mapping[Face, float]
    # Encounters, and spoors that arrive.
    met: float

    @property
    def turns_between_monsters(self) -> float:
        return 100 / self.met


class _State(NamedTuple):
    """All that one turn hands on to the next."""

    pool: int
    spoor_waiting: bool


def long_run(rules: HouseRules, base: int = 0) -> LongRun:
    return _long_run(ways.odds_rules(rules), _base(rules, base))


def monster_wait(rules: HouseRules, base: int = 0) -> Wait:
    """The wait for the first monsters, from a fresh pool with no spoor waiting."""
    return _monster_wait(ways.odds_rules(rules), _base(rules, base))


def _base(rules: HouseRules, base: int) -> int:
    """Fear the Dark has no base friction, so there every load gives the same odds."""
    if base not in BASES:
        raise Refusal(f"Base friction is {BASES[0]} to {BASES[-1]}, not {base}.")
    return base if rules.is_jewelsea else 0


@cache
def _long_run(rules: HouseRules, base: int) -> LongRun:
    def turn(state: _State) -> dict[_State, float]:
        moves: dict[_State, float] = defaultdict(float)
        for following, _, chance in _outcomes(state, rules, base):
            moves[following] += chance
        return moves

    events = dict.fromkeys(Face, 0.0)
    arrivals = 0.0
    for state, share in chain.shares(chain.explore(_State(base, False), turn)).items():
        roll = one_roll(pool.next_roll(state.pool), rules)
        for face, expected in roll.events.items():
            events[face] += 100 * share * float(expected)
        if state.spoor_waiting:
            arrivals += 100 * share * float(roll.events[Face.SPOOR])
    return LongRun(base, MappingProxyType(events), met=events[Face.ENCOUNTER] + arrivals)


@cache
def _monster_wait(rules: HouseRules, base: int) -> Wait:
    def turn(state: _State) -> dict[_State | None, float]:
        moves: dict[_State | None, float] = defaultdict(float)
        for following, monsters, chance in _outcomes(state, rules, base):
            moves[None if monsters else following] += chance
        return moves

    return wait(_State(base, False), turn)


@cache
def _outcomes(
    state: _State, rules: HouseRules, base: int
) -> tuple[tuple[_State, bool, float], ...]:
    """Each way that a turn can end: the state after it, whether monsters came, and its chance."""
    dice, waiting = pool.next_roll(state.pool), state.spoor_waiting
    rolls: dict[tuple[int, bool, bool], int] = defaultdict(int)
    for matches, count in ways.by_matches(dice, rules):
        size = pool.after(dice, matches, rules, base=base, spoor_waiting=waiting)
        # A Spoor sets an encounter waiting, or brings the one that was.
        waits = waiting != (Face.SPOOR in matches)
        rolls[size, waits, pool.monsters_come(matches, spoor_waiting=waiting)] += count
    return tuple(
        (_State(size, waits), monsters, count / 6**dice)
        for (size, waits, monsters), count in rolls.items()
    )
