"""The odds of one roll of the pool, as exact fractions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from types import MappingProxyType

from rules.engine import pool
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.odds import ways
from rules.engine.pool import MAX_POOL, Face, Matches


@dataclass(frozen=True, slots=True)
class RollOdds:
    dice: int
    match: Fraction
    # Any match but Respite.
    trouble: Fraction
    monsters_without_spoor: Fraction
    monsters_with_spoor: Fraction
    # The chance that each face matches.
    faces: Mapping[Face, Fraction]
    # The expected number of each face's events, as `events_in` counts them.
    events: Mapping[Face, Fraction]

    def monsters(self, *, spoor_waiting: bool) -> Fraction:
        return self.monsters_with_spoor if spoor_waiting else self.monsters_without_spoor


def one_roll(dice: int, rules: HouseRules) -> RollOdds:
    """The odds when `dice` are rolled. For a pool's coming roll, that is `pool.next_roll`."""
    if not 1 <= dice <= MAX_POOL:
        raise Refusal(f"A roll of the pool has 1 to {MAX_POOL} dice, not {dice}.")
    return _one_roll(dice, ways.odds_rules(rules))


def events_in(matches: Matches) -> dict[Face, int]:
    """How many events each match of a roll brings."""
    return {face: _events(face, extras) for face, extras in matches.items()}


def expected_events(rolls: Mapping[int, int], rules: HouseRules) -> dict[Face, Fraction]:
    """The events to expect of a history: `rolls` says how often each number of dice was rolled."""
    history = [(one_roll(dice, rules).events, times) for dice, times in rolls.items()]
    return {
        face: sum((events[face] * times for events, times in history), Fraction()) for face in Face
    }


def _events(face: Face, extras: int) -> int:
    # The extras of a Spoor or an Encounter are more monsters in the one event.
    return 1 if face in (Face.SPOOR, Face.ENCOUNTER) else 1 + extras


@cache
def _one_roll(dice: int, rules: HouseRules) -> RollOdds:
    outcomes = ways.by_matches(dice, rules)
    matching = {face: ways.by_extras(face, dice, rules) for face in Face}

    def chance(holds: Callable[[Matches], bool]) -> Fraction:
        return Fraction(sum(rolls for matches, rolls in outcomes if holds(matches)), 6**dice)

    def monsters(*, spoor_waiting: bool) -> Fraction:
        return chance(lambda matches: pool.monsters_come(matches, spoor_waiting=spoor_waiting))

    def events(face: Face) -> Fraction:
        total = sum(_events(face, extras) * rolls for extras, rolls in matching[face].items())
        return Fraction(total, 6**dice)

    return RollOdds(
        dice,
        match=chance(bool),
        trouble=chance(lambda matches: bool(matches.keys() - {Face.RESPITE})),
        monsters_without_spoor=monsters(spoor_waiting=False),
        monsters_with_spoor=monsters(spoor_waiting=True),
        faces=MappingProxyType({face: Fraction(matching[face].total(), 6**dice) for face in Face}),
        events=MappingProxyType({face: events(face) for face in Face}),
    )
