"""The odds of one roll of the pool, gathered to be compared."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType

from rules.engine import procedures, results
from rules.engine.house_rules import HouseRules
from rules.engine.odds import steps
from rules.engine.pool import Face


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
    events: Mapping[Face, Fraction]

    def monsters(self, *, spoor_waiting: bool) -> Fraction:
        return self.monsters_with_spoor if spoor_waiting else self.monsters_without_spoor


def one_roll(dice: int, rules: HouseRules) -> RollOdds:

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
