"""The one source of dice. Every roll has a key, so that a turn can be replayed with one changed."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Self, TypedDict, TypeVar, cast

from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.engine.words import dice_count, excerpt

Faces = tuple[int, ...]
Kept = TypeVar("Kept")


class Ask(TypedDict, total=False):
    """How "Change" offers a roll: by its label, and one of the other keys."""

    label: str
    dice: str
    faces: int
    options: list[tuple[int, str]]
    flag: bool
    # With `dice`: the table that it is rolled on, whose rows are offered to a GM who may read it.
    table: int | None


@dataclass(frozen=True)
class Roller:
    """Answers from `given` (typed dice, a replay or a test's script), and else from `random`.

    All that it answers is kept in `rolled`, as JSON values that can be given again. A roll with a
    label is also described in `asked`, so that the GM can change it.
    """

    random: Random
    given: Mapping[str, Any] = field(default_factory=dict)
    rolled: dict[str, Any] = field(default_factory=dict)
    scope: str = ""
    asked: dict[str, Ask] = field(default_factory=dict)
    kept: dict[str, Any] = field(default_factory=dict)

    def at(self, name: str | int) -> Self:
        """The same source, with its keys under `name`: `14/inventory/0/` + `slot`."""
        return replace(self, scope=f"{self.scope}{name}/")

    def faces(self, purpose: str, count: int, label: str = "") -> Faces:
        """Roll `count` d6."""
        faces = self._given(purpose) or [self.random.randint(1, 6) for _ in range(count)]
        if len(faces) != count:
            typed = f"you typed {len(faces)}"
            raise Refusal(f"This roll takes {dice_count(count)}, and {typed}.")
        self._note(purpose, list(faces), Ask(label=label, faces=count))
        return tuple(faces)

    def series(
        self, purpose: str, next_die: Callable[[Faces], int], accept: Callable[[Faces], Faces]
    ) -> Faces:
        """Roll one die after another, until `next_die` gives 0 sides. `accept` vets given ones."""
        given = self._given(purpose)
        faces = accept(tuple(given)) if given else ()
        while sides := next_die(faces):
            faces += (self.random.randint(1, sides),)
        self.rolled[self.scope + purpose] = list(faces)
        return faces

    def total(self, purpose: str, dice: Dice, label: str = "", table: int | None = None) -> int:
        total = self._given(purpose)
        if total is None:
            total = dice.roll(self.random)
        elif not dice.low <= total <= dice.high:
            raise Refusal(f"{dice} gives {dice.low} to {dice.high}, so it cannot show {total}.")
        self._note(purpose, total, Ask(label=label, dice=str(dice), table=table))
        return int(total)

    def pick(self, purpose: str, ids: Sequence[int]) -> int:
        """Draw lots. The id is kept, not its place, so a replay finds the same victim."""
        given = self._given(purpose)
        picked = int(given) if given in ids else self.random.choice(ids)
        self.rolled[self.scope + purpose] = picked
        return picked

    def offer(self, purpose: str, label: str, options: Iterable[tuple[int, str]]) -> None:
        """Let the GM change a roll by choosing among what it could have meant."""
        self.asked[self.scope + purpose] = Ask(label=label, options=list(options))

    def waived(self) -> bool:
        self.asked[self.scope + "waived"] = Ask(label="Waive it", flag=True)
        if waived := bool(self._given("waived")):
            self.rolled[self.scope + "waived"] = True
        return waived

    def keep(self, purpose: str, look_up: Callable[[], Kept]) -> Kept:
        """JSON read from outside the game, such as a table's row. A replay sees it as it was."""
        if (key := self.scope + purpose) not in self.kept:
            self.kept[key] = look_up()
        return cast(Kept, self.kept[key])

    def _note(self, purpose: str, answer: Any, ask: Ask) -> None:
        self.rolled[self.scope + purpose] = answer
        if ask["label"]:
            self.asked[self.scope + purpose] = ask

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
