"""The second draft of the pool: load matters, and any match resets it."""

from dataclasses import dataclass

from rules.engine.house_rules import Draft
from rules.engine.pool import Face
from rules.engine.procedures.pool import Pool
from rules.engine.results import Results

VARIATIONS = {
    "ones_never_match": "1s never match",
    "extras_past_needed": "a 1 also holds off one extra",
}


@dataclass(frozen=True)
class Jewelsea(Pool):
    key = Draft.JEWELSEA
    label = Draft.JEWELSEA.label
    ordinal = "Second"
    odds_rules = tuple(VARIATIONS)
    house_rules = (*odds_rules, "extras_roll_again", "grind_amount")
    has_base = True
    respite = "resets"
    ones_hold_off = True

    def extras(self, face: Face, showing: int, any_ones: bool) -> int | None:
        if face is Face.RESPITE:
            return 0 if showing >= 2 and not self.rules.ones_never_match else None
        needed = 3 if any_ones else 2
        if showing < needed:
            return None
        return showing - (needed if self.rules.extras_past_needed else 2)

    def size_after(self, rolled: int, found: Results, *, spoor_waiting: bool) -> int:
        return self.base if found else rolled

    @property
    def variations(self) -> list[str]:
        return [words for name, words in VARIATIONS.items() if getattr(self.rules, name)]
