"""Settling a grid's roll column and its header: by `columns`' guess, or by the GM's word."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.engine import dice
from rules.engine.words import excerpt
from rules.importers import languages
from rules.importers.tables.corrections import Reading
from rules.importers.tables.finding import columns
from rules.importers.tables.finding.columns import Record, Role, role


class _Found(NamedTuple):
    rolls: int | None
    header: int | None
    # Where the rows begin.
    start: int
    warnings: list[str]


def find(records: Sequence[Record], headed: bool, reading: Reading) -> _Found:
    guess = columns.find_rolls(records)
    first = next((n for n, row in enumerate(records) if row.is_wide), None)
    rolls = _roll_column(records, guess, first, reading)
    if guess and rolls == guess.column:
        at = guess.header
    elif rolls is not None:
        start = next((n for n, row in enumerate(records) if row.roll(rolls)), 0)
        at = start - 1 if start and records[start - 1].is_wide else None
    else:
        return _without_rolls(records, first, headed, reading, guess)
    return _Found(rolls, at, (first or 0) if at is None else at + 1, [])


def roles(labels: list[str], body: Sequence[Record], rolls: int | None) -> dict[Role | None, int]:
    found = {role(label): n for n, label in enumerate(labels) if n != rolls}
    counts = found.get(Role.APPEARING)
    # It is a number in French, and a name in Spanish.
    is_nombre = counts is not None and labels[counts].lower() == "nombre"
    if is_nombre and not any(row.cell(counts)[:1].isdigit() for row in body):
        found[Role.RESULT] = found.pop(Role.APPEARING)
    if counts is None and (unnamed := _counts(labels, body, rolls)) is not None:
        found[Role.APPEARING] = unnamed
    return found


def _counts(labels: list[str], body: Sequence[Record], rolls: int | None) -> int | None:
    """A column with no header, of nothing but dice and numbers, beside one of results."""
    width = max((len(row.cells) for row in body), default=0)
    if rolls is None or width != 3 or len(labels) > 2 or len(body) < 2:
        return None
    for column in (n for n in range(width) if n != rolls and not "".join(labels[n : n + 1])):
        cells = [languages.with_d(row.cell(column)) for row in body]
        rolled = [any(at == slice(0, len(cell)) for at, _ in dice.find(cell)) for cell in cells]
        fixed = [bool(re.fullmatch(r"\d{1,3}|[-–—]?", cell)) for cell in cells]
        if any(rolled) and all(a or b for a, b in zip(rolled, fixed, strict=True)):
            return column
    return None


def _roll_column(
    records: Sequence[Record], guess: columns.Rolls | None, first: int | None, reading: Reading
) -> int | None:
    if first is None:
        return None
    head = records[first if not guess or guess.header is None else guess.header]
    width = max(len(row.cells) for row in records)
    options = {
        str(n): f"Column {n + 1}" + (f": {excerpt(head.cell(n), 16)}" if head.cell(n) else "")
        for n in range(width)
        if any(row.roll(n) for row in records)
    }
    options["none"] = "None: number the rows"
    chosen = reading.decide(
        "rolls", "The roll is in", options, str(guess.column) if guess else "none"
    )
    return None if chosen == "none" else int(chosen)


def _without_rolls(
    records: Sequence[Record],
    first: int | None,
    headed: bool,
    reading: Reading,
    rolls: columns.Rolls | None,
) -> _Found:
    if first is None:
        worded = (n for n, row in enumerate(records[:3]) if role(row.text) is Role.RESULT)
    else:
        worded = (n for n, row in enumerate(records[:10]) if row.is_wide and columns.is_header(row))
    known = next(worded, None)
    known = (first or 0) if headed else rolls.header if rolls else known
    at = (first or 0) if known is None else known
    label = f"“{excerpt(records[at].text, 30)}” is"
    is_guessed = known is None and first is not None and not rolls
    if not reading.either("header", label, "The header", "A row", known is not None or is_guessed):
        return _Found(None, None, at, [])
    is_doubted = is_guessed and not reading.answer("header")
    doubts = [f"Line {records[at].lines[0]} was taken for the header."] if is_doubted else []
    return _Found(None, at, at + 1, doubts)
