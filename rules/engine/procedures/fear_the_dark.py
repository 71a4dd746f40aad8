"""The first draft of the pool: conditions pile up, and only monsters reset it."""

from dataclasses import dataclass

from rules.engine.house_rules import Draft
from rules.engine.pool import Face
from rules.engine.procedures.pool import Pool
from rules.engine.results import Results


@dataclass(frozen=True)
class FearTheDark(Pool):
    key = Draft.FEAR_THE_DARK
    label = Draft.FEAR_THE_DARK.label
    ordinal = "First"
    grinds_guard = False
    respite = "shrinks by two"

    def extras(self, face: Face, showing: int, any_ones: bool) -> int | None:
        return 0 if showing >= 2 else None

    def size_after(self, rolled: int, found: Results, *, spoor_waiting: bool) -> int:
        met, _ = self.meetings(found, spoor_waiting=spoor_waiting)
        if met:
            return 0
        return rolled - 2 if Face.RESPITE in found else rolled
