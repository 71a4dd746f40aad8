"""The pool, under any ruleset: add dice, roll them all, and every match is an event."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Self

from rules.engine import results
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules, pool_rules
from rules.engine.pool import DRAFTS, MAX_POOL, NOTHING, TABLE, Draft, Face, PoolRules
from rules.engine.procedures import counting
from rules.engine.procedures.base import EXHAUSTED, Dial, Group, Memory, Outcome, Procedure
from rules.engine.results import Hazard, Match, Result, Results
from rules.engine.roller import Faces, read_faces
from rules.engine.words import count, dice_count, excerpt

SIZES_SHOWN = 12
# The second draft's house rules that change its odds.
_VARIATIONS = {
    "ones_never_match": "1s never match",
    "extras_past_needed": "a 1 also holds off one extra",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


def result_of(face: str) -> Result:
    return Hazard.TABLE if face.startswith(TABLE) else results.BY_SLUG[face]


@dataclass(frozen=True)
class Pool(Procedure):
    # None until an expedition's first roll: the pool then follows base friction.
    pool: int | None = None
    exhausted: int = 0

    noun = "pool"
    finding = "match"
    dials = (Dial("pool", "Dice in the pool", range(MAX_POOL + 1)), EXHAUSTED)
    brings_spoor = Face.SPOOR
    quiet = "no match"
    gauges: ClassVar = {"Trouble": results.TROUBLE}
    needs_picture = False
    legend = "Dice in each roll, by turn · ★ matched"

    # What it is

    @cached_property
    def ruleset(self) -> PoolRules:
        return pool_rules(self.rules)

    @property
    def key(self) -> str:
        return self.rules.draft

    @property
    def label(self) -> str:
        return self.ruleset.name if self.rules.pool else Draft(self.key).label

    @property
    def long_label(self) -> str:
        return self.label if self.rules.pool else f"{DRAFTS[self.key].name} ({self.label})"

    @property
    def about(self) -> str:
        more = self.ruleset.dice_per_step
        added = "a die" if more == 1 else dice_count(more)
        return f"Each turn in peril adds {added} and rolls the pool."

    @property
    def odds_rules(self) -> tuple[str, ...]:
        return tuple(_VARIATIONS) if self.key == Draft.JEWELSEA and not self.rules.pool else ()

    @property
    def house_rules(self) -> tuple[str, ...]:
        return (*self.odds_rules, "extras_roll_again", "grind_amount") if self.odds_rules else ()

    @property
    def variations(self) -> list[str]:
        return [_VARIATIONS[name] for name in self.odds_rules if getattr(self.rules, name)]

    @property
    def has_base(self) -> bool:
        return self.ruleset.has_base

    @property
    def steps(self) -> tuple[str, ...]:
        return self.ruleset.steps

    @property
    def respite(self) -> str:
        """What a Respite does: "the pool …"."""
        if self.ruleset.reset_on == "any_match":
            return "resets"
        fewer = self.ruleset.respite_removes
        return f"shrinks by {_NUMBERS[fewer]}" if fewer else "stays as it is"

    # Its state

    @property
    def level(self) -> int:
        return self.base if self.pool is None else self.pool

    @property
    def memory(self) -> Memory:
        exhausts = Hazard.EXHAUSTION.slug in self.ruleset.faces
        return {"pool": self.pool, **({"exhausted": self.exhausted} if exhausts else {})}

    @property
    def settings(self) -> Memory:
        return {**self.memory, "pool": self.level}

    def breathe(self, *, in_peril: bool) -> Self:
        return self.sleep()

    def sleep(self) -> Self:
        return replace(self, exhausted=0)

    # What it asks of the dice

    @property
    def dice(self) -> int:
        return min(self.level + self.ruleset.dice_per_step, self.ruleset.most_dice)

    @property
    def asks(self) -> str:
        return dice_count(self.dice) if self.ruleset.die == 6 else f"{self.dice}d{self.ruleset.die}"

    def next_die(self, faces: Faces) -> int:
        return self.ruleset.die if len(faces) < self.dice else 0

    def read_typed(self, text: str) -> Faces:
        if (die := self.ruleset.die) == 6:
            return read_faces(text)
        if stray := re.search(r"[^0-9\s,;.+/|()\[\]–—-]", text):
            raise Refusal(
                f"A d{die} shows 1 to {die}, not “{stray[0]}”. Type the faces like 1 3 3."
            )
        return tuple(face for run in re.findall("[0-9]+", text) for face in _faces_in(run, die))

    # A step

    @property
    def due(self) -> Results:
        return (Match(Hazard.FATIGUE),) if self.memory.get("exhausted") else ()

    def _matches(self, faces: Faces) -> dict[int, Match]:
        """By the number on the face."""
        rules, found = self.ruleset, {}
        any_respite = any(rules.faces[each - 1] == Face.RESPITE.slug for each in faces)
        for number, face in enumerate(rules.faces, 1):
            if (more := counting.extras(rules, face, faces.count(number), any_respite)) is not None:
                found[number] = Match(result_of(face), more, face.partition(":")[2])
        return found

    def read(self, faces: Faces) -> Results:
        return tuple(self._matches(faces).values())

    def after(self, faces: Faces, found: Results, *, spoor_waiting: bool) -> Self:
        brought = [each.result for each in found]
        met, _ = self.meetings(found, spoor_waiting=spoor_waiting)
        size = self._size_after(
            len(faces), bool(self.read(faces)), met, brought.count(Face.RESPITE)
        )
        return replace(self, pool=size, exhausted=int(Hazard.EXHAUSTION in brought))

    def _size_after(self, rolled: int, is_match: bool, met: int, respites: int) -> int:
        if {"any_match": is_match, "monsters": met}.get(self.ruleset.reset_on):
            return self.base
        return max(0, rolled - respites * self.ruleset.respite_removes)

    # Its odds

    def for_odds(self) -> Self:
        return replace(self, rules=HouseRules(pool=self.ruleset.for_odds()), exhausted=0)

    def outcomes(self, *, spoor_waiting: bool, but: Collection[Result] = ()) -> Iterator[Outcome]:
        """There are too many throws to list, so they are counted."""
        rules, dice, alike = self.ruleset, self.dice, Counter[tuple[int, bool, int]]()
        spared = frozenset(e for e in rules.faces if e != NOTHING and result_of(e) in but)
        for matched, ways in counting.by_matches(rules, spared).items():
            # Every second spoor arrives.
            arrived, waits = divmod(matched.spoors + spoor_waiting, 2)
            met = arrived + matched.encounters
            size = self._size_after(dice, any(matched), met, matched.respites)
            alike[size, bool(waits), met] += ways[dice]
        for (size, waiting, met), rolls in (+alike).items():
            yield Outcome(replace(self, pool=size), waiting, met, Fraction(rolls, rules.die**dice))

    def expected(self) -> Mapping[Result, Fraction]:
        means: dict[Result, Fraction] = dict.fromkeys(Face, Fraction())
        for face, alike in Counter(each for each in self.ruleset.faces if each != NOTHING).items():
            result, rolls = result_of(face), counting.by_extras(self.ruleset, face, self.dice)
            events = sum(Match(result, more).times * ways for more, ways in rolls.items())
            means[result] = means.get(result, 0) + Fraction(
                alike * events, self.ruleset.die**self.dice
            )
        return means

    def several(self) -> Fraction:
        """The chance that the coming throw brings two events or more."""
        rules = self.ruleset.for_odds()
        return 1 - Fraction(counting.at_most_one_event(rules)[self.dice], rules.die**self.dice)

    def ladder(self) -> tuple[str, Mapping[int, Self]]:
        most = self.ruleset.most_dice if self.rules.pool else SIZES_SHOWN
        return "Dice", {dice: self.rolling(dice) for dice in range(1, most + 1)}

    def rolling(self, dice: int) -> Self:
        """As it stands when its coming throw has so many dice."""
        return replace(self, pool=dice - self.ruleset.dice_per_step)

    # What pages draw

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
        if Match(result, extras).times == 1:
            return f"{name}, {count(extras, 'extra')}"
        return f"{name}, {'twice' if extras == 1 else f'{extras + 1} times'}"

    def groups(self, faces: Faces) -> tuple[Group, ...]:
        rules, showing = self.ruleset, Counter(sorted(faces))

        def take(numbers: Collection[int], label: str, style: str) -> Group:
            taken = tuple(each for each in numbers for _ in range(showing.pop(each)))
            return Group(taken, label, style if rules.die == 6 else f"{style} numbered")

        groups = [
            take([number], self.name(result, more), "calm" if result is Face.RESPITE else "match")
            for number, (result, more, _) in self._matches(faces).items()
        ]
        calm = [each for each in showing if rules.faces[each - 1] == Face.RESPITE.slug]
        live = [each for each in showing if each not in calm and rules.faces[each - 1] != NOTHING]
        groups += [
            take([each], "held off", "held") for each in live if showing[each] >= rules.match
        ]
        if calm and rules.respite_raises_match:
            label = "triples only" if rules.match == 2 else f"{_NUMBERS[rules.match + 1]} to match"
            groups.append(take(calm, label, "calm"))
        return (*groups, take(list(showing), "no match", "idle")) if showing else tuple(groups)

    # Its history

    def as_thrown(self, faces: Sequence[int]) -> Self:
        return self.rolling(len(faces))

    @property
    def snapshot(self) -> Memory:
        """The dice themselves say how large it was."""
        return {}


def _faces_in(run: str, die: int) -> list[int]:
    """Digits with nothing between them. A d10's 0 is its 10."""
    if die == 12 and run not in ("11", "12") and re.search("1[12]", run):
        raise Refusal(
            f"“{excerpt(run)}” can be read in two ways. Put a space or a dot between the dice."
        )
    numbers = re.findall("1[012]|." if die == 12 else "10|.", run)
    return [int(each) or 10 * (die == 10) for each in numbers]
