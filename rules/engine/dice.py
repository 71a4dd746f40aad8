"""Dice as tables write them: `d6`, `2D6 + 1`, `2d4x10`, `2d6kl1`, `d%`, `d66`, `3`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from rules.engine.errors import Refusal
from rules.engine.words import excerpt

MAX_LENGTH = 60
MAX_DICE = 100
MAX_SIDES = 10_000
MAX_TOTAL = 1_000_000

_TERM = re.compile(
    r"(?P<sign>[+-])"
    r"(?:(?P<count>\d*)d(?P<sides>\d+|%)(?:k(?P<which>[hl]?)(?P<keep>\d*))?|(?P<number>\d+))"
    r"(?:\*(?P<times>\d+))?",
    re.ASCII,
)
_SIGNS = str.maketrans("x×−–—", "**---")

_DIE = r"\d{0,9}d(?:\d{1,9}|%)(?:k[hl]?\d{0,3})?"
_TIMES = r"(?: ?[x×*] ?\d{1,9})?"
# A minus with a space on either side is more often a dash: "1d6 - 2 of them asleep".
_IN_TEXT = re.compile(
    rf"(?<!\w){_DIE}{_TIMES}(?:(?: ?\+ ?|[-−–])(?:{_DIE}|\d{{1,9}}){_TIMES}){{0,5}}(?!\w)",
    re.IGNORECASE,
)
_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


@dataclass(frozen=True, slots=True)
class Term:
    """`count` dice of `sides`, times `factor`. With no dice, it is just the number `factor`."""

    factor: int
    count: int = 0
    sides: int = 0
    keep: int = 0
    keep_lowest: bool = False
    is_d66: bool = False

    @property
    def totals(self) -> Sequence[int]:
        """What the dice can show, in rising order, before the factor."""
        if self.is_d66:
            return _D66
        return range(self.keep, self.keep * self.sides + 1) if self.count else (1,)

    @property
    def bounds(self) -> list[int]:
        return sorted((self.totals[0] * self.factor, self.totals[-1] * self.factor))

    def roll(self, random: Random) -> int:
        if self.is_d66 or not self.count:
            return random.choice(self.totals) * self.factor
        faces = [random.randint(1, self.sides) for _ in range(self.count)]
        return sum(sorted(faces, reverse=not self.keep_lowest)[: self.keep]) * self.factor

    def __str__(self) -> str:
        if not self.count:
            return f"{self.factor:+}"
        text = "d66" if self.is_d66 else f"{self.count}d{self.sides}"
        if self.keep < self.count:
            text += f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        if abs(self.factor) != 1:
            text += f"*{abs(self.factor)}"
        return f"{'-' if self.factor < 0 else '+'}{text}"


@dataclass(frozen=True, slots=True)
class Dice:
    """A sum of terms. `str()` gives its normal form: `1d8+2`, `2d4*10`, `1d100`, `d66`."""

    terms: tuple[Term, ...]

    @property
    def low(self) -> int:
        return sum(term.bounds[0] for term in self.terms)

    @property
    def high(self) -> int:
        return sum(term.bounds[1] for term in self.terms)

    def roll(self, random: Random) -> int:
        return sum(term.roll(random) for term in self.terms)

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+")


@lru_cache(maxsize=512)
def parse(text: str) -> Dice:
    """Read dice. A bare `d66` is two d6 read as tens and units; `1d66` has 66 sides."""
    unreadable = Refusal(
        f"“{excerpt(text)}” is not dice. Write something like d6, 2d6+1, 2d4x10, d% or 3."
    )
    _check_length(text)
    if re.search(r"\d\s+\d", text):
        raise unreadable
    compact = "+" + "".join(text.lower().translate(_SIGNS).split())
    matches = list(_TERM.finditer(compact))
    if "".join(match[0] for match in matches) != compact:
        raise unreadable
    dice = Dice(tuple(map(_term, matches)))
    # The normal form can be the longer one (`d%` is `1d100`), and it must read back.
    _check_length(str(dice))
    if any(abs(bound) > MAX_TOTAL for bound in (dice.low, dice.high)):
        raise Refusal(f"Dice can total {MAX_TOTAL:,} at most, and {text.strip()} goes past that.")
    return dice


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Dice can be {MAX_LENGTH} characters long at most, written out in full.")


def _term(match: re.Match[str]) -> Term:
    factor = int(match["sign"] + (match["times"] or "1"))
    if not factor:
        raise Refusal("Dice cannot be multiplied by 0.")
    if match["number"]:
        return Term(factor * int(match["number"]))
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    keep = count if match["keep"] is None else int(match["keep"] or 1)
    if not 1 <= count <= MAX_DICE:
        raise Refusal(f"Roll from 1 to {MAX_DICE} dice at a time, not {count}.")
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides, not {sides}.")
    if not 1 <= keep <= count:
        raise Refusal(f"You cannot keep {keep} out of {count} dice.")
    keep_lowest = match["which"] == "l" and keep < count
    return Term(factor, count, sides, keep, keep_lowest, sides == 66 and not match["count"])


def find(text: str) -> Iterator[tuple[slice, Dice]]:
    """The dice written inside a sentence, each with where it stands."""
    for match in _IN_TEXT.finditer(text):
        try:
            yield slice(*match.span()), parse(match[0])
        except Refusal:
            continue
