"""The action roll of Blades in the Dark, which Downtime and the Friction Roll both read."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Result(StrEnum):
    """The Friction Roll's five results."""

    BOON = "boon"
    NEUTRAL = "neutral"
    ANNOYANCE = "annoyance"
    IMPAIRING = "impairing"
    MISSION_CRITICAL = "mission_critical"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


@dataclass(frozen=True, slots=True)
class Reading:
    die: int
    critical: bool = False

    @property
    def effect(self) -> int:
        """The Friction removed, or the segments that a clock gains."""
        return 5 if self.critical else (1, 1, 1, 2, 2, 3)[self.die - 1]

    @property
    def result(self) -> Result:
        if self.critical:
            return Result.MISSION_CRITICAL
        return tuple(Result)[(0, 1, 1, 2, 2, 3)[self.die - 1]]


def dice_rolled(pool: int) -> int:
    """With no dice or fewer, two are rolled."""
    return pool if pool > 0 else 2


def read(pool: int, faces: Sequence[int]) -> Reading:
    if pool <= 0:
        return Reading(min(faces))
    return Reading(max(faces), critical=faces.count(6) >= 2)
