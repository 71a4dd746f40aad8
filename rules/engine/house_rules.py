"""The points of an expedition's rules that a GM may change. The defaults are our rulings."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rules.engine.conditions import Condition
from rules.engine.pool import DRAFTS, Draft, Face, PoolRules
from rules.engine.results import Hazard


@dataclass(frozen=True, slots=True)
class HouseRules:
    # The key of a procedure: a draft of the pool, or one of its rivals.
    draft: str = Draft.JEWELSEA
    # A GM's own pool, which then stands in for the draft and its next four rules.
    pool: PoolRules | None = None
    # Jewelsea.
    ones_never_match: bool = False
    extras_past_needed: bool = False
    extras_roll_again: bool = False
    grind_amount: int = 2
    conditions: tuple[Condition, ...] = ()
    # Mishaps.
    treasure_compounds: bool = False
    miss_hits_next: bool = False
    # In a fight.
    armor_cap: int = 3
    every_attack_counts: bool = False
    hirelings_count: bool = True
    # The classic check.
    check_every: int = 2
    check_chance: int = 1
    # The overloaded die: the number of each face's result.
    face_1: int = Face.ENCOUNTER.value
    face_2: int = Face.SPOOR.value
    face_3: int = Face.ENVIRONMENT.value
    face_4: int = Hazard.EXHAUSTION.value
    face_5: int = Hazard.GUTTERING.value
    face_6: int = Hazard.BURNOUT.value


@lru_cache(maxsize=256)
def pool_rules(rules: HouseRules) -> PoolRules:
    """The ruleset that is played by. A rival check takes its Grind from the second draft."""
    if rules.pool or rules.draft == Draft.FEAR_THE_DARK:
        return rules.pool or DRAFTS[rules.draft]
    return replace(
        DRAFTS[Draft.JEWELSEA],
        respite_matches=not rules.ones_never_match,
        extras="past_needed" if rules.extras_past_needed else "past_match",
        grind_takes=str(rules.grind_amount),
        extras_roll_again=rules.extras_roll_again,
    )
