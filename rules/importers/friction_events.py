"""A pasted Friction Events table, with its operation types down the side or across the top."""

import csv
import io
import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from rules.engine.crew import effect_words
from rules.engine.crew.action_roll import Result
from rules.engine.errors import Refusal
from rules.engine.words import excerpt, listed
from rules.importers import source

MAX_TYPES = 30
MAX_NAME = 40
_MAX_CELL = 500

_Rows = list[list[str]]

_FACES = dict(zip(("1", "23", "45", "6", "66"), Result, strict=True))
_NAMES = dict(zip(("boon", "neutral", "annoyance", "impairing", "critical"), Result, strict=True))
_FILLERS = ("mission", "to", "or")


@dataclass(frozen=True, slots=True)
class Pasted:
    # Each type's name, cells and effects, by the names of an operation's fields.
    types: list[dict[str, Any]]
    left_out: list[str]

    @property
    def digest(self) -> str:
        return sha256(repr(self.types).encode()).hexdigest()


def read(text: str) -> Pasted:
    text = source.prepare(text)
    for separator in "\t|;,":
        rows = _split(text, separator)
        if (at := _header(rows)) is not None:
            return _gather(rows, at)
        if (at := _header(turned := _turned(rows))) is not None:
            found = _gather(turned, at)
            return Pasted(found.types, [*_narrow(rows), *found.left_out])
    results = listed(result.label for result in Result)
    raise Refusal(
        f"No row or column has a header for each of {results}. Name them so, or by their dice "
        "(1, 2–3, 4–5, 6, 66), with tabs, bars or commas between the cells."
    )


def _split(text: str, separator: str) -> _Rows:
    quoting: Any = csv.QUOTE_NONE if separator == "|" else csv.QUOTE_MINIMAL
    lines = io.StringIO(text.replace("\0", " "))
    try:
        rows = list(csv.reader(lines, delimiter=separator, quoting=quoting))
    except csv.Error:
        raise Refusal(f"A cell is far longer than {_MAX_CELL} characters.") from None
    if len(rows) > 10 * MAX_TYPES or any(len(row) > 10 * MAX_TYPES for row in rows):
        return []
    cells = ([source.one_line(cell.replace("**", "")) for cell in row] for row in rows)
    # This also drops the rule under a Markdown table's header.
    return [row for row in cells if "".join(row).strip("-:= ")]


def _narrow(rows: _Rows) -> list[str]:
    return [excerpt(" ".join(row).strip()) for row in rows if len(row) < 2]


def _turned(rows: _Rows) -> _Rows:
    wide = [row for row in rows if len(row) > 1]
    if wide and len(wide[0]) == len(wide[-1]) - 1:
        # A copy from a page loses the empty corner.
        wide[0] = ["", *wide[0]]
    width = max(map(len, wide), default=0)
    return [[row[n] if n < len(row) else "" for row in wide] for n in range(width)]


def _result(cell: str) -> Result | None:
    """`2–3 – Neutral`, `Neutral (color)`, `2-3` and `66` are all headers."""
    words = [each for each in re.findall(r"[a-z]+", cell.lower()) if each not in _FILLERS]
    if words:
        return _NAMES.get(words[0])
    return _FACES.get(re.sub(r"\D", "", cell))


def _header(rows: _Rows) -> int | None:
    """The last, where the dice have a row above the names."""
    found = [n for n, row in enumerate(rows) if set(Result) <= set(map(_result, row))]
    return found[-1] if found else None


def _gather(rows: _Rows, at: int) -> Pasted:
    header = ["", *rows[at]] if _result(rows[at][0]) else rows[at]
    columns = {result: n for n, cell in enumerate(header) if (result := _result(cell))}
    named = min(columns.values()) - 1
    body = [row for row in rows[at + 1 :] if sum(map(bool, row)) > 1]
    types = [_operation(row, named, columns) for row in body]
    if not 0 < len(types) <= MAX_TYPES:
        raise Refusal(f"A table has 1 to {MAX_TYPES} operation types, and this has {len(types)}.")
    names = [each["name"].casefold() for each in types]
    if twice := next((each for each in types if names.count(each["name"].casefold()) > 1), None):
        raise Refusal(f"There are two operation types called {twice['name']}.")
    unused = [row for n, row in enumerate(rows) if n != at and row not in body]
    used = {named, *columns.values()}
    unused += [[cell for n, cell in enumerate(row) if n not in used] for row in body]
    return Pasted(types, [excerpt(" ".join(row).strip()) for row in unused if any(row)])


def _operation(row: list[str], named: int, columns: dict[Result, int]) -> dict[str, Any]:
    row = row + [""] * max(columns.values())
    name, cells = row[named], {result: row[n] for result, n in columns.items()}
    if not 0 < len(name) <= MAX_NAME:
        where = excerpt(" ".join(row).strip())
        raise Refusal(f"“{where}” needs an operation type’s name of up to {MAX_NAME} characters.")
    for result, cell in cells.items():
        if not 0 < len(cell) <= _MAX_CELL:
            fault = f"has more than {_MAX_CELL} characters" if cell else "is empty"
            raise Refusal(f"The {result.label} cell of {name} {fault}.")
    effects = {
        result.value: found.dump()
        for result in cells
        if (found := effect_words.sure(cells[result]))
    }
    return {"name": name, "effects": effects} | {result.value: cells[result] for result in cells}
