"""The points of an expedition's rules that a GM may change. The defaults are our rulings."""

from dataclasses import dataclass
from enum import StrEnum

from rules.engine.pool import Face
from rules.engine.results import Hazard


class Draft(StrEnum):
    JEWELSEA = "jewelsea"
    FEAR_THE_DARK = "fear_the_dark"

    @property
    def label(self) -> str:
        return "Jewelsea" if self is Draft.JEWELSEA else "Fear the Dark"


@dataclass(frozen=True, slots=True)
class HouseRules:
    # The key of a procedure: a draft of the pool, or one of its rivals.
    draft: str = Draft.JEWELSEA
    # Jewelsea.
    ones_never_match: bool = False
    extras_past_needed: bool = False
    extras_roll_again: bool = False
    grind_amount: int = 2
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
