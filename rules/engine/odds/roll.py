"""The odds of one roll of the pool, as exact fractions."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from types import MappingProxyType

from rules.engine import procedures, results
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.odds import steps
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
    return _one_roll(dice, procedures.odds_rules(rules))


def events_in(matches: Matches) -> dict[Face, int]:
    """How many events each match of a roll brings."""
    return {face: results.times(face, extras) for face, extras in matches.items()}


def expected_events(rolls: Mapping[int, int], rules: HouseRules) -> dict[Face, Fraction]:
    """The events to expect of a history: `rolls` says how often each number of dice was rolled."""
    history = [(one_roll(dice, rules).events, times) for dice, times in rolls.items()]
    return {
        face: sum((events[face] * times for events, times in history), Fraction()) for face in Face
    }


@cache
def _one_roll(dice: int, rules: HouseRules) -> RollOdds:
    pool = procedures.pool_of(rules, dice - 1)
    step, waiting = steps.next_step(pool), steps.next_step(pool, spoor_waiting=True)
    return RollOdds(
        dice,
        match=step.chance(*(face.slug for face in Face)),
        trouble=step.chance(*(result.slug for result in results.TROUBLE)),
        monsters_without_spoor=step.chance(steps.MET),
        monsters_with_spoor=waiting.chance(steps.MET),
        faces=MappingProxyType({face: step.chance(face.slug) for face in Face}),
        events=MappingProxyType({face: step.expected[face] for face in Face}),
    )
