"""What the rest of the game may ask of a procedure: the check that a turn in peril brings."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from rules.engine import results
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.pool import STEPS, Face
from rules.engine.results import Result, Results
from rules.engine.roller import Faces, Roller, read_faces
from rules.engine.words import dice_count

# The key of a check's dice, whichever procedure rolls them.
THROW = "pool"

# The procedures' state, by the names of their dials. Each reads its own and leaves the rest.
Memory = Mapping[str, int | None]


class Dial(NamedTuple):
    """A number that a procedure keeps from turn to turn, and that the GM can correct."""

    name: str
    label: str
    # The values that it can take, or what each of them is called.
    values: range | Mapping[int, str]


class Group(NamedTuple):
    """Dice that mean one thing together."""

    faces: tuple[int, ...]
    label: str
    # How the dice are drawn: "match", "calm", "held" or "idle", and "numbered" if they are not d6.
    style: str


EXHAUSTED = Dial("exhausted", "The party", {0: "Needs no breather", 1: "Is exhausted"})


class Outcome(NamedTuple):
    after: "Procedure"
    spoor_waiting: bool
    # How many encounters it brings.
    met: int
    chance: Fraction


@dataclass(frozen=True)
class Procedure(ABC):
    """A procedure as it stands between two turns. A subclass has a field for each of its dials.

    Play and the odds both go through `next_die`, `read` and `after`, so they cannot disagree.
    Nothing here is secret: players' pages are drawn from it too.
    """

    rules: HouseRules = field(default_factory=HouseRules)
    # Base friction, for a procedure that has it.
    base: int = 0

    # What the table calls it, as in "Correct the pool" and "Check history".
    noun: ClassVar[str] = "check"
    # And what it calls a throw that brings something.
    finding: ClassVar[str] = "result"
    dials: ClassVar[tuple[Dial, ...]] = ()
    # The result on which a waiting spoor arrives.
    brings_spoor: ClassVar[Face] = Face.ENCOUNTER
    # What the GM can call, to have it rolled while no time passes.
    call: ClassVar[str] = ""
    # The small print of a turn that brought nothing.
    quiet: ClassVar[str] = "nothing comes"
    # The chances that pages show beside that of monsters: each is of any of these results.
    gauges: ClassVar[Mapping[str, tuple[Result, ...]]] = {}
    # Otherwise its `status` says all, and a phone does without the picture.
    needs_picture: ClassVar[bool] = True
    # What `height` measures, and what a star on it means.
    legend: ClassVar[str] = "The die of each check, by turn · ★ something came"

    # What it is

    @property
    @abstractmethod
    def key(self) -> str: ...

    @property
    @abstractmethod
    def label(self) -> str: ...

    @property
    def long_label(self) -> str:
        return self.label

    @property
    @abstractmethod
    def about(self) -> str:
        """What happens each turn, as a sentence."""

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The fields of `HouseRules` that it reads."""
        return ()

    @property
    def odds_rules(self) -> tuple[str, ...]:
        """Those of them that change its odds."""
        return ()

    @property
    def has_base(self) -> bool:
        return False

    @property
    def steps(self) -> tuple[str, ...]:
        """Those in which it is rolled."""
        return STEPS[1:]

    # Its state

    @property
    def memory(self) -> Memory:
        return {dial.name: getattr(self, dial.name) for dial in self.dials}

    @property
    def settings(self) -> Memory:
        """Its dials as the table reads them."""
        return self.memory

    def breathe(self, *, in_peril: bool) -> Self:
        """The party takes a breather. That turn's roll comes next."""
        return self

    def sleep(self) -> Self:
        """The party has had a night's rest."""
        return self

    # What it asks of the dice

    @abstractmethod
    def next_die(self, faces: Faces) -> int:
        """The sides of the die to roll after these, or 0 if the throw is complete."""

    @property
    def dice(self) -> int:
        """How many dice the coming throw begins with."""
        return 1 if self.next_die(()) else 0

    @property
    def asks(self) -> str:
        """The coming throw in words, or nothing if there is none."""
        return f"a d{self.next_die(())}" if self.dice else ""

    def read_typed(self, text: str) -> Faces:
        return read_faces(text)

    def accept(self, faces: Faces) -> Faces:
        """Real dice as one whole throw, or a refusal."""
        if not self.dice:
            raise Refusal("No check falls on this turn, so no die is rolled. Clear the dice.")
        if len(faces) != self.dice:
            raise Refusal(f"This roll takes {dice_count(self.dice)}, and you typed {len(faces)}.")
        sides = self.next_die(())
        if stray := [face for face in faces if not 1 <= face <= sides]:
            raise Refusal(f"A d{sides} shows from 1 to {sides}, not {stray[0]}.")
        return faces

    def throw(self, roller: Roller) -> Faces:
        return roller.series(THROW, self.next_die, self.accept)

    # A step

    @property
    def due(self) -> Results:
        """What the coming turn brings before any die is rolled."""
        return ()

    @abstractmethod
    def read(self, faces: Faces) -> Results: ...

    @abstractmethod
    def after(self, faces: Faces, found: Results, *, spoor_waiting: bool) -> Self:
        """As it stands after that throw. `spoor_waiting` is as it was before."""

    def meetings(self, found: Results, *, spoor_waiting: bool) -> tuple[int, bool]:
        """How many encounters those results bring, and whether a spoor waits afterward."""
        met = 0
        for result, *_ in found:
            if spoor_waiting and result is self.brings_spoor:
                met, spoor_waiting = met + 1, False
            else:
                met += result is Face.ENCOUNTER
                spoor_waiting |= result is Face.SPOOR
        return met, spoor_waiting

    # Its odds

    @property
    def spoor_moves_odds(self) -> bool:
        """A spoor that waits for the next encounter brings none sooner."""
        return self.brings_spoor is not Face.ENCOUNTER

    def outcomes(self, *, spoor_waiting: bool, but: Collection[Result] = ()) -> Iterator[Outcome]:
        """Every way that the coming throw can go, `but` those that bring one of these."""
        for faces, chance in self._throws((), Fraction(1)):
            found = self.read(faces)
            if not any(each.result in but for each in found):
                met, waits = self.meetings(found, spoor_waiting=spoor_waiting)
                yield Outcome(
                    self.after(faces, found, spoor_waiting=spoor_waiting), waits, met, chance
                )

    def _throws(self, faces: Faces, chance: Fraction) -> Iterator[tuple[Faces, Fraction]]:
        if not (sides := self.next_die(faces)):
            yield faces, chance
        for face in range(1, sides + 1):
            yield from self._throws((*faces, face), chance / sides)

    def expected(self) -> Mapping[Result, Fraction]:
        """How many of each event to expect of the coming throw."""
        means: dict[Result, Fraction] = defaultdict(Fraction)
        for faces, chance in self._throws((), Fraction(1)):
            for match in self.read(faces):
                means[match.result] += match.times * chance
        return dict(means)

    def ladder(self) -> tuple[str, Mapping[int, Self]]:
        """The states to tabulate one roll's odds for, by a number, and that number's name."""
        return "Dice", {1: self}

    @property
    def variations(self) -> list[str]:
        """Each of its `odds_rules` that is not at the default, in words."""
        return []

    @property
    def title(self) -> str:
        return ", ".join([self.long_label, *self.variations])

    # What pages draw

    @property
    def template(self) -> str:
        """It has two partials: `heading`, for the GM's card, and `picture`, for every screen."""
        return f"procedures/{self.key}.html"

    @property
    def status(self) -> str:
        """How it stands, in a few words."""
        return self.label

    @property
    def reading(self) -> str:
        """Its dials in words, to follow "is set to"."""
        return self.status.lower()

    @property
    def level(self) -> int | None:
        """The one number that its history follows, if it has one."""
        return None

    def height(self, faces: Faces) -> int:
        """That throw's bar, in the chart of its history."""
        return sum(faces)

    def name(self, result: Result, extras: int = 0) -> str:
        return "Sign" if result is Face.SPOOR else results.name(result)

    def groups(self, faces: Faces) -> tuple[Group, ...]:
        names = ", ".join(self.name(it, extras) for it, extras, _ in self.read(faces))
        return (Group(faces, names or "nothing", "match" if names else "idle"),)

    # Its history

    def as_thrown(self, faces: Sequence[int]) -> Self:
        """As it stood for a throw in its history, given the `snapshot` that was kept."""
        return self

    @property
    def snapshot(self) -> Memory:
        """What must be kept with a throw, to read it again."""
        return self.memory

    def with_base(self, base: int) -> Self:
        return replace(self, base=base) if self.has_base else self

    @property
    def prompt(self) -> str:
        """For the field that takes real dice."""
        return f"Type your {self.asks.removeprefix('a ')}"

    def for_odds(self) -> Self:
        """Without what leaves the odds alone, so that campaigns share their answers."""
        kept = {name: getattr(self.rules, name) for name in self.odds_rules}
        return replace(self, rules=HouseRules(self.key, **kept))
