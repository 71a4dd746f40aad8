"""What a check can bring: one of the pool's six events, or a hazard that the pool lacks."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from rules.engine.pool import Face


class Hazard(IntEnum):
    """Numbered on from the faces, so that a house rule names any result by one number."""

    EXHAUSTION = 7
    GUTTERING = 8
    BURNOUT = 9
    # Exhaustion that got no breather. It is never rolled.
    FATIGUE = 10
    # A roll on a table that the ruleset names.
    TABLE = 11

    @property
    def slug(self) -> str:
        return self.name.lower()


Result = Face | Hazard


class Match(NamedTuple):
    result: Result
    extras: int = 0
    table: str = ""

    @property
    def times(self) -> int:
        """The extras of a Spoor or an Encounter are more monsters in the one event."""
        return 1 if self.result in (Face.SPOOR, Face.ENCOUNTER) else 1 + self.extras


# In the order that they are resolved. Several faces can bring one result.
Results = tuple[Match, ...]

NOTHING = 0
BY_NUMBER: Mapping[int, Result] = {each.value: each for kind in (Face, Hazard) for each in kind}
BY_SLUG = {each.slug: each for each in BY_NUMBER.values()}
TROUBLE = tuple(each for each in BY_NUMBER.values() if each is not Face.RESPITE)

_NAMES: Mapping[Result, str] = {
    Face.INVENTORY: "Mishap",
    Hazard.TABLE: "A table",
    Hazard.GUTTERING: "Lights gutter",
    Hazard.BURNOUT: "A light goes out",
}


def name(result: Result) -> str:
    return _NAMES.get(result, result.name.title())
