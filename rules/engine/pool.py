"""The pool's faces and its size. `procedures` has the ways in which it is read."""

from collections.abc import Mapping
from enum import IntEnum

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
