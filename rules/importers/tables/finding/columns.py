"""Which row of a grid is its header, and what each column holds."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rules.importers import languages
from rules.importers.source import Line, one_line
from rules.importers.tables import spans, titles

MAX_COLUMNS = 50
# What our exports call the columns after the rolls.
LABELS = ("Result", "Number appearing", "Sign", "GM note")


class Record(NamedTuple):
    """A row of cells, with no empty ones at its end. In CSV it can run over several lines."""

    lines: range
    cells: Sequence[str]

    @classmethod
    def of(cls, line: Line, cells: Sequence[str]) -> "Record":
        return cls(range(line.number, line.number + 1), cells)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def roll(self, column: int | None) -> spans.Span | None:
        return spans.parse(self.cell(column))

    @property
    def is_wide(self) -> bool:
        return sum(map(bool, self.cells)) > 1

    @property
    def line(self) -> Line:
        return Line(self.lines[0], self.text)

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))


class Role(Enum):
    """What a header can say of its column, and the words that say it."""

    ROLL = rf"(?:dice |die )?rolls?(?: range)?|range|dice|die|%|{languages.ROLL}"
    LOW = rf"(?:roll |range )?(?:from|min|minimum|low)|{languages.LOW}"
    HIGH = rf"(?:roll |range )?(?:to|max|maximum|high)|{languages.HIGH}"
    APPEARING = (
        r"(?:number|num|no|#|n[º°r])? ?(?:appearing|app|enc|encountered)?|count|qty|quantity|na"
        rf"|{languages.APPEARING}"
    )
    SIGN = rf"signs?|spoor|{languages.SIGN}"
    NOTE = r"(?:gm|dm)(?:['’]s)? (?:only|notes?)"
    WEIGHT = r"weight|chance|probability"
    RESULT = (
        r"(?:result|encounter|event|name|text|item|description|outcome)s?|entry|entries"
        rf"|{languages.RESULT}"
    )


def record(lines: range, cells: Sequence[str]) -> Record:
    filled = max((n + 1 for n, cell in enumerate(cells) if cell), default=0)
    return Record(lines, cells[:filled])


@lru_cache(maxsize=1024)
def role(header: str) -> Role | None:
    if not header or len(header) > titles.LONGEST:
        return None
    words = one_line(re.sub(r"[-_.:]", " ", header)).lower()
    if named := next((each for each in Role if words and re.fullmatch(each.value, words)), None):
        return named
    return Role.ROLL if titles.is_dice(header) else None


def is_any_result(label: str) -> bool:
    """Whether it could stand over any table's results, and so is no name for one."""
    return bool(re.fullmatch(f"results?|text|{languages.RESULT}", label, re.IGNORECASE))


def is_header(row: Record) -> bool:
    """Whether a row uses a header's words. Dice alone could as well be a number appearing."""
    return any(role(cell) and not titles.split(cell).dice for cell in row.cells)


class Rolls(NamedTuple):
    """Where a grid's rolls are: their column, and the index of the header above them."""

    column: int
    header: int | None


def find_rolls(records: Sequence[Record]) -> Rolls | None:
    """The column that a header calls the rolls, else one whose numbers look like them."""
    wide = sum(row.is_wide for row in records)
    width = min(max((len(row.cells) for row in records), default=0), MAX_COLUMNS)
    is_first, unnamed = True, None
    for column in range(width):
        cells = ((n, row.cell(column)) for n, row in enumerate(records) if row.is_wide)
        filled = [(n, cell) for n, cell in cells if cell]
        found = {n: span for n, cell in filled if (span := spans.parse(cell))}
        if found and not _are_counts(filled):
            header = _header(records[: min(found)], column)
            named = None if header is None else role(records[header].cell(column))
            is_most = len(found) * 2 >= wide - 1
            in_order = spans.runs_on(list(found.values()))
            is_whole = spans.runs_on(list(set(found.values())))
            if named in (Role.ROLL, Role.LOW) and (is_first or (is_most and is_whole)):
                return Rolls(column, header)
            if is_first:
                fits = in_order or named not in (Role.APPEARING, Role.WEIGHT)
            else:
                # With no header, a later column of 1, 2 could as well be counts.
                is_clear = header is not None or any(s.low < s.high for s in found.values())
                is_clear |= len(found) > 2 and spans.is_run(list(found.values()))
                from_one = in_order and min(found.values()).low == 1
                fits = is_clear and from_one and named in (None, Role.RESULT)
            if is_most and fits and not unnamed:
                unnamed = Rolls(column, header)
        is_first = is_first and not filled
    return unnamed


def high_column(header: Record | None, body: Sequence[Record], low: int) -> int | None:
    """Where the ranges' other ends are, in a grid that gives them a column of their own."""
    if header:
        return next((n for n, cell in enumerate(header.cells) if role(cell) is Role.HIGH), None)
    pairs = [spans.parse(f"{row.cell(low)} to {row.cell(low + 1)}") for row in body]
    joins = [a and b and b.low == a.high + 1 for a, b in pairwise(pairs)]
    return low + 1 if joins and all(joins) and all(row.cell(low + 2) for row in body) else None


def _are_counts(filled: Sequence[tuple[int, str]]) -> bool:
    """Dice head a column of rolls once. Right below other dice or a label, they are a count."""
    cells = [cell for _, cell in filled[:50]]
    heads = (Role.ROLL, Role.APPEARING)
    is_counted = (role(a) in heads and titles.is_dice(b) for a, b in pairwise(cells))
    return any(is_counted) and not spans.is_run([*filter(None, map(spans.parse, cells))])


def _header(above: Sequence[Record], column: int) -> int | None:
    """Titles fill only the first cell, and a row with a mistyped roll opens with a digit."""
    possible = [n for n, row in enumerate(above) if len(row.cells) > 1]
    # Further down a later column, "2d6" is a number appearing and no header.
    later = {n for n in possible[1:] if column and titles.split(above[n].cell(column)).dice}
    named = [n for n in possible if role(above[n].cell(column)) and n not in later]
    worded = [n for n in possible if is_header(above[n])]
    others = [n for n in possible if not above[n].cell(column)[:1].isdigit()]
    return max(named or worded or others, default=None)
