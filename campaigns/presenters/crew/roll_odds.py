"""A roll's chances, as one bar."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.engine.crew.score import RollKind
from rules.engine.odds import scores as odds

_ACTION = ("Fails", "At a cost", "Succeeds", "Critical")
_NAMES = {
    RollKind.RESIST: ("3–5 stress", "1–2 stress", "No stress", "Clears 1"),
    RollKind.FORTUNE: ("Poor", "Mixed", "Good", "Exceptional"),
    RollKind.ENGAGEMENT: ("Desperate", "Risky", "Controlled", "Critical"),
    RollKind.USE: ("Fails", "Works", "Works", "Works"),
}


class Band(NamedTuple):
    name: str
    outcome: str
    start: Fraction
    chance: Fraction


def bands(kind: RollKind, pools: Sequence[int], names: Sequence[str] = ()) -> list[Band]:
    """Neighbors of one name are one band."""
    found: list[Band] = []
    chances = odds.outcomes(*pools).items()
    for name, (outcome, chance) in zip(names or _NAMES.get(kind, _ACTION), chances, strict=True):
        if found and found[-1].name == name:
            found[-1] = found[-1]._replace(chance=found[-1].chance + chance)
        elif chance:
            found.append(Band(name, outcome, sum((b.chance for b in found), Fraction()), chance))
    return found
