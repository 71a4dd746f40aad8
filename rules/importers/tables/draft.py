"""What a reader found (a `Sketch`), and the checked table that a preview shows (a `TableDraft`)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.engine import dice
from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.engine.library.tables import MAX_SIGN, MAX_TEXT, RollTable, Row, outcomes, table_dice
from rules.engine.words import excerpt, some
from rules.importers.source import one_line
from rules.importers.tables import markers, rolled_with, spans
from rules.importers.tables.corrections import Question
from rules.importers.tables.coverage import check
from rules.importers.tables.listing import Listed, listing
from rules.importers.tables.spans import Span

MAX_NAME = 100
MAX_ROWS = 2_000
MAX_TABLES = 500
MAX_ROWS_IN_ALL = 20_000
NO_PART = "is not part of a table"
TOO_MANY_TABLES = f"A file can hold {MAX_TABLES} tables at most. Split it up."
TOO_MANY_ROWS = f"A table can have {MAX_ROWS:,} rows at most, and this has more. Split it up."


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
    questions: tuple[Question, ...] = ()
    # What links in its file may call it, besides its name.
    ids: tuple[str, ...] = ()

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
    note: str = ""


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
    questions: list[Question] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    # It is one column of a table, and not the whole.
    is_part: bool = False
    # A header such as "Encounter", which names it only if nothing else does.
    label: str = ""


def numbering(rows: int, declared: str) -> list[Span]:
    """Spans for rows that have none: the dice's totals if there is one for each, else 1, 2, 3."""
    return [Span(n, n) for n in one_total_each(rows, declared) or range(1, rows + 1)]


def one_total_each(rows: int, declared: str) -> list[int]:
    """The dice's totals, if there are just as many as rows."""
    named = rolled_with.usable(declared)
    # Listing the totals of far wider dice would be slow, and in vain.
    totals = outcomes(named) if named and named.high - named.low < 2 * rows else []
    return totals if len(totals) == rows else []


def finish(sketch: Sketch, fallback_name: str) -> TableDraft:
    if len(sketch.entries) > MAX_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    for entry in sketch.entries:
        _check_limits(entry)
    warnings = list(sketch.warnings)
    name = _name(sketch, fallback_name, warnings)
    covered = list(spans.with_tops([entry.span for entry in sketch.entries]))
    chosen = rolled_with.choose(sketch.dice, covered, warnings)
    rows = [
        Row(
            min(span.low, chosen.low) if span.open_below else span.low,
            max(span.high, chosen.high) if span.open_above else span.high,
            entry.text,
            _appearing(entry, warnings),
            entry.sign,
            entry.note,
        )
        for span, entry in zip(covered, sketch.entries, strict=True)
    ]
    rows.sort(key=lambda row: row.low)
    if suggested := _one_lower(chosen, rows):
        warnings.append(f"{chosen} goes one past the last row. {suggested} would fit.")
    warnings += check(chosen, rows)
    if sketch.is_part or not sketch.column:
        warnings += _doubts(rows)
    return TableDraft(
        name,
        str(chosen),
        tuple(rows),
        tuple(warnings),
        tuple(sketch.left_out),
        suggested,
        tuple(sketch.questions),
        tuple(sketch.ids),
    )


def warn_of_lost_rows(places: Sequence[str]) -> list[str]:
    return [f"Left out from among the rows: {some([*dict.fromkeys(places)])}."] if places else []


def _doubts(rows: Sequence[Row]) -> list[str]:
    """The marks that a misread layout leaves: results that are rolls, or that hold other rows."""
    if sum(bool(spans.parse(row.text)) for row in rows) * 2 >= len(rows):
        return ["The results look like roll numbers. If they are, correct the reading."]
    inside = [[each.span for each in markers.within(row.text[:200])] for row in rows]
    holding = [found for found in inside if found]
    last = Span(rows[-1].low, rows[-1].high)
    carries_on = len(holding) > 1 and any(spans.follows(last, span) for span in holding[0])
    in_step = carries_on and any(spans.follows(a, b) for a in holding[0] for b in holding[1])
    if in_step or sum(spans.is_run(found) for found in holding) * 2 >= len(rows):
        return ["The results seem to hold other rows’ rolls. If they do, correct the reading."]
    return []


def _check_limits(entry: Entry) -> None:
    for what, most in (("text", MAX_TEXT), ("sign", MAX_SIGN), ("note", MAX_TEXT)):
        if len(getattr(entry, what)) > most:
            raise Refusal(f"{entry.where}: a row’s {what} can be {most:,} characters at most.")
    low, high = entry.span.low, entry.span.high
    if max(abs(low), abs(high)) > dice.MAX_TOTAL:
        raise Refusal(f"{entry.where}: rolls can go up to {dice.MAX_TOTAL:,} at most.")
    if low > high:
        raise Refusal(f"{entry.where}: the range from {low} to {high} runs backwards.")


def _name(sketch: Sketch, fallback: str, warnings: list[str]) -> str:
    name = one_line(sketch.name) or one_line(fallback) or one_line(sketch.label) or "Untitled table"
    # The column survives shortening, since it is all that tells such tables apart.
    column = f": {excerpt(one_line(sketch.column))}" if sketch.column else ""
    if len(name + column) > MAX_NAME:
        warnings.append(f"The name was shortened to {MAX_NAME} characters.")
    return excerpt(name, MAX_NAME - len(column)) + column


def _one_lower(chosen: Dice, rows: Sequence[Row]) -> str:
    last = max(row.high for row in rows)
    return f"1d{last}" if last > 0 and str(chosen) == f"1d{last + 1}" else ""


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
