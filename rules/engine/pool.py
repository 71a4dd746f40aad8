"""Reading a roll of the pool, and its size afterwards. Play and the odds both read rolls here."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import IntEnum

from rules.engine.house_rules import HouseRules

MAX_POOL = 20


class Face(IntEnum):
    RESPITE = 1
    GRIND = 2
    INVENTORY = 3
    ENVIRONMENT = 4
    SPOOR = 5
    ENCOUNTER = 6

    @property
    def slug(self) -> str:
        return self.name.lower()


# Each matched face with its extras, in face order.
Matches = Mapping[Face, int]


def next_roll(pool: int) -> int:
    """How many dice the coming roll has."""
    return min(pool + 1, MAX_POOL)


def extras(face: Face, showing: int, *, any_ones: bool, rules: HouseRules) -> int | None:
    """The extras that `showing` dice of one face bring, or None if they are no match."""
    if not rules.is_jewelsea:
        return 0 if showing >= 2 else None
    if face is Face.RESPITE:
        return 0 if showing >= 2 and not rules.ones_never_match else None
    needed = 3 if any_ones else 2
    if showing < needed:
        return None
    return showing - (needed if rules.extras_past_needed else 2)


def read(faces: Iterable[int], rules: HouseRules) -> Matches:
    showing = Counter(faces)
    readings = {
        face: extras(face, showing[face], any_ones=showing[1] > 0, rules=rules) for face in Face
    }
    return {face: more for face, more in readings.items() if more is not None}


def monsters_come(matches: Matches, *, spoor_waiting: bool) -> bool:
    return Face.ENCOUNTER in matches or (Face.SPOOR in matches and spoor_waiting)


def after(
    rolled: int, matches: Matches, rules: HouseRules, *, base: int, spoor_waiting: bool
) -> int:
    """The pool after a roll of `rolled` dice. `spoor_waiting` is as it was before the roll."""
    if rules.is_jewelsea:
        return base if matches else rolled
    if monsters_come(matches, spoor_waiting=spoor_waiting):
        return 0
    return rolled - 2 if Face.RESPITE in matches else rolled
