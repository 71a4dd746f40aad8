"""The Underclock: a count that everyone watches fall, and monsters when it runs out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from rules.engine.errors import Refusal
from rules.engine.pool import Face
from rules.engine.procedures.base import Dial, Group, Procedure
from rules.engine.results import Match, Results
from rules.engine.roller import Faces
from rules.engine.words import dice_count, excerpt

START = 20
# A roll that leaves the count here is a sign, and exactly 0 becomes this.
OMEN = 3
_DICE = (6, 8, 10, 12, 20)


@dataclass(frozen=True)
class Underclock(Procedure):
    count: int = START
    die: int = _DICE[0]

    key = "underclock"
    label = "Underclock"
    about = "Each turn in peril takes a die off the count. Below 0, an encounter comes."
    noun = "Underclock"
    dials = (
        Dial("count", "Count", range(1, START + 1)),
        Dial("die", "Die", {sides: f"d{sides}" for sides in _DICE}),
    )
    call = "Noise"
    quiet = "the count falls"
    gauges: ClassVar = {"Sign": (Face.SPOOR,)}
    legend = "The count after each roll, by turn · ★ a sign or an encounter"

    def breathe(self, *, in_peril: bool) -> Self:
        larger = next((sides for sides in _DICE if sides > self.die), self.die)
        return replace(self, die=larger) if in_peril else self

    def sleep(self) -> Self:
        return replace(self, die=_DICE[0])

    def _left(self, faces: Faces) -> int:
        """The count is read after each die."""
        left = self.count
        for face in faces:
            left = left - face or OMEN
        return left

    def next_die(self, faces: Faces) -> int:
        goes_on = not faces or (faces[-1] == self.die and self._left(faces) > 0)
        return self.die if goes_on else 0

    def read_typed(self, text: str) -> Faces:
        numbers = re.findall(r"[0-9]{1,9}", text)
        if re.search(r"[^0-9\s,;.+/|()\[\]–—-]", text) or (text.strip() and not numbers):
            raise Refusal(f"Type the number rolled, like 4 (you typed “{excerpt(text.strip())}”).")
        return tuple(map(int, numbers))

    def accept(self, faces: Faces) -> Faces:
        faces = tuple(face for number in faces for face in self._apart(number))
        for rolled, face in enumerate(faces):
            if not self.next_die(faces[:rolled]):
                raise Refusal(f"This roll ends after {dice_count(rolled)}, and you typed more.")
            if not 1 <= face <= self.die:
                raise Refusal(f"A d{self.die} shows from 1 to {self.die}, not {face}.")
        if self.next_die(faces):
            typed = " ".join(map(str, faces))
            raise Refusal(f"The top face rolls again. Type that roll too, like {typed} 2.")
        return faces

    def _apart(self, number: int) -> Faces:
        """A keypad has no space. Only the top face has a die after it, so `62` is 6 and then 2."""
        rest = str(number).removeprefix(str(self.die))
        if number <= self.die or rest == str(number) or rest.startswith("0"):
            return (number,)
        return (self.die, *self._apart(int(rest)))

    def read(self, faces: Faces) -> Results:
        left = self._left(faces)
        if left < 0:
            return (Match(Face.ENCOUNTER),)
        return (Match(Face.SPOOR),) if left == OMEN else ()

    def after(self, faces: Faces, found: Results, *, spoor_waiting: bool) -> Self:
        left = self._left(faces)
        return replace(self, count=START if left < 0 else left)

    def ladder(self) -> tuple[str, Mapping[int, Self]]:
        return "Count", {count: replace(self, count=count) for count in range(START, 0, -1)}

    @property
    def status(self) -> str:
        return f"{self.label} {self.count}"

    @property
    def reading(self) -> str:
        return f"{self.count}, with a d{self.die}"

    @property
    def level(self) -> int:
        return self.count

    @property
    def ticks(self) -> list[tuple[bool, bool]]:
        """For each step of the count: whether it is still to come, and whether it is the sign."""
        return [(tick <= self.count, tick == OMEN) for tick in range(1, START + 1)]

    def height(self, faces: Faces) -> int:
        return max(0, self._left(faces))

    def groups(self, faces: Faces) -> tuple[Group, ...]:
        left, found = self._left(faces), self.read(faces)
        steps = [self.count, "below 0" if left < 0 else left]
        if self._left(faces[:-1]) == faces[-1]:
            steps.insert(1, 0)
        label = ": ".join(
            [" → ".join(map(str, steps)), *(self.name(each.result) for each in found)]
        )
        style = "match" if found else "idle"
        if self.die == 6:
            return (Group(faces, label, style),)
        return (Group(faces, f"d{self.die} · {label}", f"{style} numbered"),)
