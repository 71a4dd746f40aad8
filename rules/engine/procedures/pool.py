"""What both drafts share: add a die, roll the whole pool, and every match is an event."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import ClassVar, Self

from rules.engine import results
from rules.engine.house_rules import HouseRules
from rules.engine.pool import MAX_POOL, Face, Matches, next_roll
from rules.engine.procedures import counting
from rules.engine.procedures.base import Dial, Group, Memory, Outcome, Procedure
from rules.engine.results import Result, Results
from rules.engine.roller import Faces
from rules.engine.words import count, dice_count

SIZES_SHOWN = range(1, 13)
_FACES = tuple(Face)


@dataclass(frozen=True)
class Pool(Procedure):
    # None until an expedition's first roll: the pool then follows base friction.
    pool: int | None = None

    about = "Each turn in peril adds a die and rolls the pool."
    noun = "pool"
    finding = "match"
    dials = (Dial("pool", "Dice in the pool", range(MAX_POOL + 1)),)
    rolls_in_rounds = True
    brings_spoor = Face.SPOOR
    quiet = "no match"
    gauges: ClassVar = {"Trouble": results.TROUBLE}
    needs_picture = False
    legend = "Dice in each roll, by turn · ★ matched"

    # What a Respite does: "the pool …".
    respite: ClassVar[str]
    # Whether a 1 raises what the other faces need.
    ones_hold_off: ClassVar[bool] = False

    @abstractmethod
    def extras(self, face: Face, showing: int, any_ones: bool) -> int | None:
        """The extras that `showing` dice of one face bring, or None if they are no match."""

    @abstractmethod
    def size_after(self, rolled: int, found: Results, *, spoor_waiting: bool) -> int: ...

    @property
    def level(self) -> int:
        return self.base if self.pool is None else self.pool

    @property
    def settings(self) -> Memory:
        return {"pool": self.level}

    @property
    def dice(self) -> int:
        return next_roll(self.level)

    @property
    def asks(self) -> str:
        return dice_count(self.dice)

    def next_die(self, faces: Faces) -> int:
        return 6 if len(faces) < self.dice else 0

    def matches(self, faces: Iterable[int]) -> Matches:
        rolled = list(faces)
        readings = {face: self.extras(face, rolled.count(face), 1 in rolled) for face in _FACES}
        return {face: more for face, more in readings.items() if more is not None}

    def read(self, faces: Faces) -> Results:
        return dict(self.matches(faces).items())

    def after(self, faces: Faces, found: Results, *, spoor_waiting: bool) -> Self:
        return replace(self, pool=self.size_after(len(faces), found, spoor_waiting=spoor_waiting))

    @property
    def reader(self) -> counting.Reader:
        """One and the same for all pools that read alike, so that their rolls are counted once."""
        return _reader(type(self), *((name, getattr(self.rules, name)) for name in self.odds_rules))

    def outcomes(self, *, spoor_waiting: bool) -> Iterator[Outcome]:
        """There are too many throws to list, so they are counted."""
        for matches, ways in counting.by_matches(self.dice, self.reader):
            found: Results = dict(matches.items())
            size = self.size_after(self.dice, found, spoor_waiting=spoor_waiting)
            yield Outcome(found, replace(self, pool=size), Fraction(ways, 6**self.dice))

    def expected(self) -> Mapping[Result, Fraction]:
        def events(face: Face) -> int:
            rolls = counting.by_extras(face, self.dice, self.reader)
            return sum(results.times(face, extras) * ways for extras, ways in rolls.items())

        return {face: Fraction(events(face), 6**self.dice) for face in Face}

    def ladder(self) -> tuple[str, Mapping[int, Self]]:
        return "Dice", {dice: replace(self, pool=dice - 1) for dice in SIZES_SHOWN}

    @property
    def template(self) -> str:
        return "procedures/pool.html"

    @property
    def status(self) -> str:
        return f"Pool {self.level}"

    @property
    def reading(self) -> str:
        return dice_count(self.level)

    def height(self, faces: Faces) -> int:
        return len(faces)

    def name(self, result: Result, extras: int = 0) -> str:
        name = results.name(result)
        if not extras:
            return name
        if results.times(result, extras) == 1:
            return f"{name}, {count(extras, 'extra')}"
        return f"{name}, {'twice' if extras == 1 else f'{extras + 1} times'}"

    def groups(self, faces: Faces) -> tuple[Group, ...]:
        showing = Counter(faces)
        groups = [
            Group(
                (face.value,) * showing.pop(face),
                self.name(face, extras),
                "calm" if face is Face.RESPITE else "match",
            )
            for face, extras in self.matches(faces).items()
        ]
        ones = showing.pop(1, 0) if self.ones_hold_off else 0
        held = [face for face in sorted(showing) if showing[face] > 1]
        groups += [Group((face,) * showing.pop(face), "held off", "held") for face in held]
        if ones:
            groups.append(Group((1,) * ones, "triples only", "calm"))
        if showing:
            groups.append(Group(tuple(sorted(showing.elements())), "no match", "idle"))
        return tuple(groups)

    def as_thrown(self, faces: Sequence[int]) -> Self:
        return replace(self, pool=len(faces) - 1)

    @property
    def snapshot(self) -> Memory:
        """The dice themselves say how large it was."""
        return {}


@cache
def _reader(draft: type[Pool], *rules: tuple[str, bool]) -> counting.Reader:
    return draft(replace(HouseRules(draft.key), **dict(rules))).extras  # type: ignore[arg-type]
