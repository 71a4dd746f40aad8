"""Telling which format a text is in, and accounting for every line of it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers import delimited, foundry, json_file, lists, markdown, source
from rules.importers.draft import MAX_TABLES, LeftOut, Sketch, TableDraft, finish
from rules.importers.source import Line

MAX_ROWS_IN_ALL = 20_000

# Files made for Foundry's table importer add a description to a result this way.
_DESCRIPTION = re.compile(r"(?<=\S)[ \xa0]###[ \xa0]")


def read_tables(text: str, *, name: str = "") -> list[TableDraft]:
    """Every table in a paste or a file: at least one. `name` is for those that have none."""
    text = source.prepare(text)
    if json_file.is_json(text):
        return _drafts(foundry.read(text), [], name)
    lines = source.lines(text)
    return _drafts(_sketches(source.printable(text), lines), lines, name)


def _sketches(text: str, lines: Sequence[Line]) -> Iterator[Sketch]:
    if separator := delimited.export_separator(lines):
        return delimited.read(text, separator)
    if markdown.has_table(lines):
        return markdown.read(markdown.body(lines))
    json_file.refuse_buried(text)
    text = _DESCRIPTION.sub(": ", text)
    if separator := delimited.guess_separator(text):
        return delimited.read(text, separator)
    return lists.read(markdown.body(source.lines(text)))


def _drafts(sketches: Iterable[Sketch], lines: Sequence[Line], name: str) -> list[TableDraft]:
    drafts: list[TableDraft] = []
    ends: list[int] = []
    strays: list[LeftOut] = []
    # What no table needs to report: lines that were used, and lines with nothing in their cells.
    settled = {line.number for line in lines if not line.text.strip(',;|" \t')}
    rows = 0
    for sketch in sketches:
        settled.update(each.line for each in sketch.left_out)
        if not sketch.entries:
            strays += sketch.left_out
            continue
        drafts.append(finish(sketch, name))
        ends.append(max(sketch.used, default=0))
        settled |= sketch.used
        rows += len(sketch.entries)
        if len(drafts) > MAX_TABLES or rows > MAX_ROWS_IN_ALL:
            raise Refusal(
                f"A file can hold {MAX_TABLES} tables and {MAX_ROWS_IN_ALL:,} rows at most, "
                "counting each result column as a table. Split it up."
            )
    if not drafts:
        raise Refusal(_no_table(strays))
    strays += [
        LeftOut(number, excerpt(text.strip(), 200), "is not part of a table")
        for number, text in lines
        if number not in settled
    ]
    return _with_strays(drafts, ends, strays)


def _with_strays(
    drafts: list[TableDraft], ends: list[int], strays: list[LeftOut]
) -> list[TableDraft]:
    """Each stray line goes to the table below it, and those at the foot to the last."""
    shares = [list(draft.left_out) for draft in drafts]
    for stray in strays:
        shares[bisect_left(ends, min(stray.line, ends[-1]))].append(stray)
    return [
        replace(draft, left_out=tuple(sorted(share, key=lambda each: each.line)))
        for draft, share in zip(drafts, shares, strict=True)
    ]


def _no_table(strays: Sequence[LeftOut]) -> str:
    if strays:
        return f"There is no table to roll on here. {strays[0]}"
    return (
        "There is no table to roll on here. A table is a list with a result on each line, "
        "rows from a spreadsheet, a Markdown table or a Foundry RollTable."
    )
