"""What a Score costs a character: stress, trauma and harm."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.engine.crew.action_roll import Reading

RETIRES_AT = 4
FATAL = 4
# The segments of the healing clock.
HEALING = 4
# Each box of harm, and its level.
HARM_BOXES = {"lesser": 1, "lesser2": 1, "moderate": 2, "moderate2": 2, "severe": 3, "fatal": FATAL}
HARM_LEVELS = {1: "less effect", 2: "−1d", 3: "needs help", FATAL: "fatal"}


class Marked(NamedTuple):
    stress: int
    trauma: bool = False


def mark(stress: int, amount: int, boxes: int) -> Marked:
    """Marking the last box is a trauma, and any excess is lost. An amount below 0 clears."""
    if amount > 0 and stress + amount >= boxes:
        return Marked(0, trauma=True)
    return Marked(max(0, stress + amount))


def attributes(ratings: Sequence[int]) -> tuple[int, ...]:
    """For each four Actions in order, how many are rated."""
    return tuple(sum(map(bool, ratings[start : start + 4])) for start in (0, 4, 8))


def cost_of_resisting(reading: Reading) -> int:
    return -1 if reading.critical else 6 - reading.die


def box_for(level: int, filled: Mapping[str, str]) -> str:
    """Harm that finds its level full moves up."""
    free = (box for box, holds in HARM_BOXES.items() if holds >= level and not filled[box])
    return next(free, "fatal")


def healed(boxes: Mapping[str, str]) -> dict[str, str]:
    """Every harm a level lower. The dead stay so."""
    lower = {
        "lesser": boxes["moderate"],
        "lesser2": boxes["moderate2"],
        "moderate": boxes["severe"],
    }
    return dict.fromkeys(boxes, "") | lower | {"fatal": boxes["fatal"]}
