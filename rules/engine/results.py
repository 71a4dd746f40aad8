"""What a check can bring: one of the pool's six events, or a hazard that the pool lacks."""

from collections.abc import Mapping
from enum import IntEnum

from rules.engine.pool import Face


class Hazard(IntEnum):
    """Numbered on from the faces, so that a house rule names any result by one number."""

    EXHAUSTION = 7
    GUTTERING = 8
    BURNOUT = 9
    # Exhaustion that got no breather. It is never rolled.
    FATIGUE = 10

    @property
    def slug(self) -> str:
        return self.name.lower()


Result = Face | Hazard
# Each result with its extras, in the order that they are resolved.
Results = Mapping[Result, int]

NOTHING = 0
BY_NUMBER: Mapping[int, Result] = {each.value: each for kind in (Face, Hazard) for each in kind}
TROUBLE = tuple(each for each in BY_NUMBER.values() if each is not Face.RESPITE)

_NAMES: Mapping[Result, str] = {
    Face.INVENTORY: "Mishap",
    Hazard.GUTTERING: "Lights gutter",
    Hazard.BURNOUT: "A light goes out",
}


def name(result: Result) -> str:
    return _NAMES.get(result, result.name.title())


def times(result: Result, extras: int) -> int:
    """The extras of a Spoor or an Encounter are more monsters in the one event."""
    return 1 if result in (Face.SPOOR, Face.ENCOUNTER) else 1 + extras
