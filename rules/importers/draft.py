"""What a reader found (a `Sketch`), and the checked table that a preview shows (a `TableDraft`)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.engine import dice
from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.engine.tables import MAX_SPAN, RollTable, Row, outcomes, table_dice
from rules.engine.words import excerpt
from rules.importers import spans
from rules.importers.coverage import check, some
from rules.importers.listing import Listed, listing
from rules.importers.source import one_line
from rules.importers.spans import Span

MAX_NAME = 100
MAX_TEXT = 2_000
MAX_SIGN = 500
MAX_ROWS = 2_000
MAX_TABLES = 500
TOO_MANY_ROWS = f"A table can have {MAX_ROWS:,} rows at most, and this has more. Split it up."

_D66 = frozenset(outcomes(dice.parse("d66")))
_COMMON_SIDES = (4, 6, 8, 10, 12, 20)


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A line that no row came from. JSON has no lines to speak of: there `line` is 0."""

    line: int
    text: str
    reason: str

    def __str__(self) -> str:
        where = f"Line {self.line}, {self.reason}" if self.line else self.reason.capitalize()
        return f"{where}: {self.text}" if self.text else where


@dataclass(frozen=True, slots=True)
class TableDraft:
    name: str
    dice: str
    rows: tuple[Row, ...]
    warnings: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    suggested_dice: str = ""

    @property
    def table(self) -> RollTable:
        return RollTable(self.name, table_dice(self.dice), self.rows)

    @property
    def listing(self) -> list[Listed]:
        return listing(self.rows)


class Entry(NamedTuple):
    """A row as written. `where` opens a sentence about it: "Line 4"."""

    where: str
    span: Span
    text: str
    appearing: str = ""
    sign: str = ""


@dataclass(slots=True)
class Sketch:
    name: str = ""
    # Which of several result columns this is.
    column: str = ""
    dice: str = ""
    entries: list[Entry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    # The lines that it was read from. Any line that no sketch claims is reported as left out.
    used: set[int] = field(default_factory=set)


def numbering(rows: int, declared: str) -> list[Span]:
    """Spans for rows that have none: the dice's totals if there is one for each, else 1, 2, 3."""
    return [Span(n, n) for n in one_total_each(rows, declared) or range(1, rows + 1)]


def one_total_each(rows: int, declared: str) -> list[int]:
    """The dice's totals, if there are just as many as rows."""
    rolled_with = _usable(declared)
    # Listing the totals of far wider dice would be slow, and in vain.
    is_near = rolled_with and rolled_with.high - rolled_with.low < 2 * rows
    totals = outcomes(rolled_with) if rolled_with and is_near else []
    return totals if len(totals) == rows else []


def _usable(text: str) -> Dice | None:
    try:
        parsed = table_dice(text)
    except Refusal:
        return None
    return parsed if len(str(parsed)) <= dice.MAX_LENGTH else None


def finish(sketch: Sketch, fallback_name: str) -> TableDraft:
    if len(sketch.entries) > MAX_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    for entry in sketch.entries:
        _check_limits(entry)
    warnings = list(sketch.warnings)
    name = _name(sketch, fallback_name, warnings)
    covered = list(spans.with_tops([entry.span for entry in sketch.entries]))
    rolled_with = _dice(sketch.dice, covered, warnings)
    rows = [
        Row(
            min(span.low, rolled_with.low) if span.open_below else span.low,
            max(span.high, rolled_with.high) if span.open_above else span.high,
            entry.text,
            _appearing(entry, warnings),
            entry.sign,
        )
        for span, entry in zip(covered, sketch.entries, strict=True)
    ]
    rows.sort(key=lambda row: row.low)
    if suggested := _one_lower(rolled_with, rows):
        warnings.append(f"{rolled_with} goes one past the last row. {suggested} would fit.")
    warnings += check(rolled_with, rows)
    return TableDraft(
        name, str(rolled_with), tuple(rows), tuple(warnings), tuple(sketch.left_out), suggested
    )


def warn_of_lost_rows(places: Sequence[str]) -> list[str]:
    return [f"Left out from among the rows: {some(places)}."] if places else []


def _check_limits(entry: Entry) -> None:
    for what, text, most in (("text", entry.text, MAX_TEXT), ("sign", entry.sign, MAX_SIGN)):
        if len(text) > most:
            raise Refusal(f"{entry.where}: a row’s {what} can be {most:,} characters at most.")
    low, high = entry.span.low, entry.span.high
    if max(abs(low), abs(high)) > dice.MAX_TOTAL:
        raise Refusal(f"{entry.where}: rolls can go up to {dice.MAX_TOTAL:,} at most.")
    if low > high:
        raise Refusal(f"{entry.where}: the range from {low} to {high} runs backwards.")


def _name(sketch: Sketch, fallback: str, warnings: list[str]) -> str:
    name = one_line(sketch.name) or one_line(fallback) or "Untitled table"
    # The column survives shortening, since it is all that tells such tables apart.
    column = f": {excerpt(one_line(sketch.column))}" if sketch.column else ""
    if len(name + column) > MAX_NAME:
        warnings.append(f"The name was shortened to {MAX_NAME} characters.")
    return excerpt(name, MAX_NAME - len(column)) + column


def _dice(declared: str, covered: Sequence[Span], warnings: list[str]) -> Dice:
    if usable := _usable(declared):
        return usable
    guess = _dice_for(covered)
    if declared:
        warnings.append(f"A table cannot be rolled with “{excerpt(declared)}”, so {guess} is used.")
    elif guess.terms[0].count > 1 or any(span.open_below or span.open_above for span in covered):
        warnings.append(f"The table names no dice. {guess} is a guess from its rows.")
    return guess


def _dice_for(covered: Sequence[Span]) -> Dice:
    ends = {end for span in covered for end in (span.low, span.high)}
    low, high = min(ends), max(ends)
    if (low, high) == (11, 66) and ends <= _D66:
        return dice.parse("d66")
    if 2 <= low <= 4 and any(low * sides == high for sides in _COMMON_SIDES):
        return dice.parse(f"{low}d{high // low}")
    shift = min(low - 1, 0)
    if high - shift > MAX_SPAN:
        raise Refusal(f"The rows run from {low} to {high}; a die has {MAX_SPAN:,} sides at most.")
    return dice.parse(f"1d{high - shift}{shift or ''}")


def _one_lower(rolled_with: Dice, rows: Sequence[Row]) -> str:
    last = max(row.high for row in rows)
    return f"1d{last}" if last > 0 and str(rolled_with) == f"1d{last + 1}" else ""


def _appearing(entry: Entry, warnings: list[str]) -> str:
    written = re.sub(r"^(\d+)\.0+$", r"\1", entry.appearing)
    if not written.strip("-–— "):
        return ""
    span = spans.parse(written)
    if span and 0 < span.low < span.high:
        # Older books give "2-8" for 2d4, which as dice would be a subtraction.
        low, high = span.low, span.high
        written = f"1d{high - low + 1}+{low - 1}" if high % low else f"{low}d{high // low}"
        warnings.append(f"{entry.where}: {entry.appearing} appearing was read as {written}.")
    try:
        if len(normal := str(dice.parse(written))) <= dice.MAX_LENGTH:
            return normal
    except Refusal:
        pass
    warnings.append(f"{entry.where}: “{excerpt(written)}” is no number appearing, and is left out.")
    return ""
