"""What the rest of the game may ask of a procedure: the check that a turn in peril brings."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from rules.engine import results
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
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


class Outcome(NamedTuple):
    results: Results
    after: "Procedure"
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

    key: ClassVar[str]
    label: ClassVar[str]
    # Which draft of the pool it is, as its author counts them.
    ordinal: ClassVar[str] = ""
    # What happens each turn, as a sentence.
    about: ClassVar[str]
    # What the table calls it, as in "Correct the pool" and "Check history".
    noun: ClassVar[str] = "check"
    # And what it calls a throw that brings something.
    finding: ClassVar[str] = "result"
    dials: ClassVar[tuple[Dial, ...]] = ()
    # The fields of `HouseRules` that it reads, and those of them that change its odds.
    house_rules: ClassVar[tuple[str, ...]] = ()
    odds_rules: ClassVar[tuple[str, ...]] = ()

    has_base: ClassVar[bool] = False
    rolls_in_rounds: ClassVar[bool] = False
    # The result on which a waiting spoor arrives.
    brings_spoor: ClassVar[Face] = Face.ENCOUNTER
    # Otherwise a Grind gives everyone a condition.
    grinds_guard: ClassVar[bool] = True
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
        if stray := [face for face in faces if not 1 <= face <= 6]:
            raise Refusal(f"A d6 shows from 1 to 6, not {stray[0]}.")
        return faces

    def throw(self, roller: Roller) -> Faces:
        return roller.series(THROW, self.next_die, self.accept)

    # A step

    @property
    def due(self) -> Results:
        """What the coming turn brings before any die is rolled."""
        return {}

    @abstractmethod
    def read(self, faces: Faces) -> Results: ...

    @abstractmethod
    def after(self, faces: Faces, found: Results, *, spoor_waiting: bool) -> Self:
        """As it stands after that throw. `spoor_waiting` is as it was before."""

    def meetings(self, found: Results, *, spoor_waiting: bool) -> tuple[int, bool]:
        """How many encounters those results bring, and whether a spoor waits afterward."""
        met = 0
        for result in found:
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

    def outcomes(self, *, spoor_waiting: bool) -> Iterator[Outcome]:
        """Every way that the coming throw can go."""
        for faces, chance in self._throws((), Fraction(1)):
            found = self.read(faces)
            yield Outcome(found, self.after(faces, found, spoor_waiting=spoor_waiting), chance)

    def _throws(self, faces: Faces, chance: Fraction) -> Iterator[tuple[Faces, Fraction]]:
        if not (sides := self.next_die(faces)):
            yield faces, chance
        for face in range(1, sides + 1):
            yield from self._throws((*faces, face), chance / sides)

    def expected(self) -> Mapping[Result, Fraction]:
        """How many of each event to expect of the coming throw."""
        means: dict[Result, Fraction] = defaultdict(Fraction)
        for found, _, chance in self.outcomes(spoor_waiting=False):
            for result, extras in found.items():
                means[result] += results.times(result, extras) * chance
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
        return ", ".join([self.long_label(), *self.variations])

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
        names = ", ".join(self.name(*each) for each in self.read(faces).items())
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

    @classmethod
    def long_label(cls) -> str:
        return f"{cls.ordinal} draft ({cls.label})" if cls.ordinal else cls.label

    @property
    def prompt(self) -> str:
        """For the field that takes real dice."""
        return f"Type your {self.asks.removeprefix('a ')}"
