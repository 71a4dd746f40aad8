"""The one source of dice. Every roll has a key, so that a turn can be replayed with one changed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Self

from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.engine.words import dice_count, excerpt

Faces = tuple[int, ...]


@dataclass(frozen=True)
class Roller:
    """Answers from `given` (typed dice, a replay or a test's script), and else from `random`.

    All that it answers is kept in `rolled`, as JSON values that can be given again.
    """

    random: Random
    given: Mapping[str, Any] = field(default_factory=dict)
    rolled: dict[str, Any] = field(default_factory=dict)
    scope: str = ""

    def at(self, name: str | int) -> Self:
        """The same source, with its keys under `name`: `14/inventory/0/` + `slot`."""
        return replace(self, scope=f"{self.scope}{name}/")

    def faces(self, purpose: str, count: int) -> Faces:
        """Roll `count` d6."""
        faces = self._given(purpose) or [self.random.randint(1, 6) for _ in range(count)]
        if len(faces) != count:
            typed = f"you typed {len(faces)}"
            raise Refusal(f"This roll takes {dice_count(count)}, and {typed}.")
        self.rolled[self.scope + purpose] = list(faces)
        return tuple(faces)

    def total(self, purpose: str, dice: Dice) -> int:
        total = self._given(purpose)
        if total is None:
            total = dice.roll(self.random)
        elif not dice.low <= total <= dice.high:
            raise Refusal(f"{dice} gives {dice.low} to {dice.high}, so it cannot show {total}.")
        self.rolled[self.scope + purpose] = total
        return int(total)

    def pick(self, purpose: str, ids: Sequence[int]) -> int:
        """Draw lots. The id is kept, not its place, so a replay finds the same victim."""
        given = self._given(purpose)
        picked = int(given) if given in ids else self.random.choice(ids)
        self.rolled[self.scope + purpose] = picked
        return picked

    def waived(self) -> bool:
        if waived := bool(self._given("waived")):
            self.rolled[self.scope + "waived"] = True
        return waived

    def _given(self, purpose: str) -> Any:
        return self.given.get(self.scope + purpose)


def read_faces(text: str) -> Faces:
    """Real d6 as a GM types them: `1 3 3`, `1,3,3` and `133` alike."""
    faces = re.sub(r"[\s,;.+/|()\[\]–—-]", "", text) or text.strip()
    if stray := re.search(r"[^1-6]", faces):
        raise Refusal(
            f"A d6 shows 1 to 6, not “{stray[0]}”. Type the faces like 1 3 3"
            f" (you typed “{excerpt(text.strip())}”)."
        )
    return tuple(map(int, faces))
