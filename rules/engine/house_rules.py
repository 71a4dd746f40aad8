"""The points of the pool's rules that a GM may change. The defaults are our rulings."""

from dataclasses import dataclass
from enum import StrEnum


class Draft(StrEnum):
    JEWELSEA = "jewelsea"
    FEAR_THE_DARK = "fear_the_dark"

    @property
    def label(self) -> str:
        return "Jewelsea" if self is Draft.JEWELSEA else "Fear the Dark"


@dataclass(frozen=True, slots=True)
class HouseRules:
    draft: Draft = Draft.JEWELSEA
    # Jewelsea only.
    ones_never_match: bool = False
    extras_past_needed: bool = False
    extras_roll_again: bool = False
    grind_amount: int = 2
    # Both drafts.
    treasure_compounds: bool = False
    miss_hits_next: bool = False
    # In a fight.
    armor_cap: int = 3
    every_attack_counts: bool = False
    hirelings_count: bool = True

    @property
    def is_jewelsea(self) -> bool:
        return self.draft == Draft.JEWELSEA
