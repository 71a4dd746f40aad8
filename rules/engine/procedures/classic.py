"""The classic check: a d6 every so many turns, and a low one is an encounter."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
from rules.engine.procedures.base import Dial, Procedure
from rules.engine.results import Match, Results
from rules.engine.roller import Faces
from rules.engine.words import count

MOST_TURNS_APART = 12


@dataclass(frozen=True)
class Classic(Procedure):
    since: int = 0

    key = "classic"
    label = "Classic check"
    about = "Every so many turns in peril, a d6 says whether an encounter comes."
    dials = (Dial("since", "Turns since the last check", range(MOST_TURNS_APART)),)
    house_rules = odds_rules = ("check_every", "check_chance")
    quiet = "no encounter"

    @property
    def turns_left(self) -> int:
        """Until the check, counting the turn that it falls on."""
        return max(1, self.rules.check_every - self.since)

    def next_die(self, faces: Faces) -> int:
        return 6 if self.turns_left == 1 and not faces else 0

    def read(self, faces: Faces) -> Results:
        return (Match(Face.ENCOUNTER),) if faces and faces[0] <= self.rules.check_chance else ()

    def after(self, faces: Faces, found: Results, *, spoor_waiting: bool) -> Self:
        return replace(self, since=0 if faces else self.since + 1)

    def ladder(self) -> tuple[str, Mapping[int, Self]]:
        return "Dice", {1: replace(self, since=self.rules.check_every - 1)}

    @property
    def variations(self) -> list[str]:
        every, chance, usual = self.rules.check_every, self.rules.check_chance, HouseRules()
        if (every, chance) == (usual.check_every, usual.check_chance):
            return []
        return [f"{chance} in 6 every {'turn' if every == 1 else count(every, 'turn')}"]

    @property
    def status(self) -> str:
        return "Check due" if self.dice else f"Check in {self.turns_left} turns"

    @property
    def reading(self) -> str:
        return f"{count(self.turns_left, 'turn')} from now"

    @property
    def turns_gone(self) -> list[bool]:
        """For each turn before the one with the check, whether it has passed."""
        return [turn < self.since for turn in range(self.rules.check_every - 1)]
