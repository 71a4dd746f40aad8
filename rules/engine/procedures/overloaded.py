"""The overloaded die: one d6 each turn, and every face means something."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
from rules.engine.procedures.base import EXHAUSTED, Procedure
from rules.engine.results import BY_NUMBER, NOTHING, Hazard, Match, Results
from rules.engine.roller import Faces

FACES = tuple(f"face_{face}" for face in range(1, 7))
# What a face can be given.
MEANINGS = (
    *(Face.ENCOUNTER, Face.SPOOR, Face.ENVIRONMENT),
    *(Hazard.EXHAUSTION, Hazard.GUTTERING, Hazard.BURNOUT),
    *(Face.GRIND, Face.INVENTORY, NOTHING),
)


@dataclass(frozen=True)
class Overloaded(Procedure):
    exhausted: int = 0

    key = "overloaded"
    label = "Overloaded die"
    about = "Each turn in peril rolls one d6, and every face means something."
    dials = (EXHAUSTED,)
    odds_rules = FACES
    house_rules = (*FACES, "grind_amount")
    gauges: ClassVar = {"Light lost": (Hazard.GUTTERING, Hazard.BURNOUT)}

    def breathe(self, *, in_peril: bool) -> Self:
        return self.sleep()

    def sleep(self) -> Self:
        return replace(self, exhausted=0)

    def next_die(self, faces: Faces) -> int:
        return 0 if faces else 6

    @property
    def due(self) -> Results:
        return (Match(Hazard.FATIGUE),) if self.exhausted else ()

    def read(self, faces: Faces) -> Results:
        number = getattr(self.rules, FACES[faces[0] - 1])
        return () if number == NOTHING else (Match(BY_NUMBER[number]),)

    def after(self, faces: Faces, found: Results, *, spoor_waiting: bool) -> Self:
        return replace(self, exhausted=int(Match(Hazard.EXHAUSTION) in found))

    def meaning(self, number: int) -> str:
        return "Nothing" if number == NOTHING else self.name(BY_NUMBER[number])

    @property
    def meanings(self) -> list[str]:
        """Face by face."""
        return [self.meaning(getattr(self.rules, name)) for name in FACES]

    @property
    def variations(self) -> list[str]:
        pairs = zip(self.meanings, Overloaded(HouseRules()).meanings, strict=True)
        return [f"{face}: {now}" for face, (now, usual) in enumerate(pairs, 1) if now != usual]

    @property
    def reading(self) -> str:
        return "exhaustion" if self.exhausted else "no exhaustion"
