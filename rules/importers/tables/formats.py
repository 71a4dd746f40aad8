"""Telling which format a text is in, and accounting for every line of it."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers import json_file, markup, source
from rules.importers.source import Line
from rules.importers.tables import linking
from rules.importers.tables.corrections import NO_ANSWERS, Answers, Question, Reading
from rules.importers.tables.draft import (
    MAX_ROWS_IN_ALL,
    MAX_TABLES,
    NO_PART,
    LeftOut,
    Sketch,
    TableDraft,
    finish,
)
from rules.importers.tables.sources import delimited, enrichers, foundry, lists, markdown, webpage

# Files made for Foundry's table importer add a description to a result this way.
_DESCRIPTION = re.compile(r"(?<=\S)[ \xa0]###[ \xa0]")
_SEPARATORS = {"\t": "Tabs", ";": "Semicolons", "|": "Pipes", ",": "Commas"}


def read_tables(
    text: str, *, name: str = "", answers: Answers = NO_ANSWERS, known: Collection[str] = ()
) -> list[TableDraft]:
    """Every table in a paste or a file: at least one. `name` is for those that have none.

    `answers` overrule the drafts' `questions`. Links may call the `known` tables, by name.
    """
    text = source.prepare(text)
    sketches, lines = _sketches(text, Reading(answers))
    is_note = markdown.has_table(lines) and not delimited.export_separator(lines)
    notes = markup.notes_linked(text) if is_note else set()
    return linking.resolve(_drafts(sketches, lines, name), known, answers, notes)


def _sketches(text: str, reading: Reading) -> tuple[Iterator[Sketch], Sequence[Line]]:
    """With the lines to account for. JSON and HTML say for themselves what they leave out."""
    if json_file.is_json(text):
        return foundry.read(text), []
    lines, text = source.lines(text), source.printable(text)
    if separator := delimited.export_separator(lines):
        return delimited.read(text, separator, reading), lines
    text = enrichers.in_any_text(text)
    if markdown.has_table(lines):
        return markdown.read(markdown.body(source.lines(text)), reading), lines
    if webpage.is_html(text):
        return webpage.read(text, reading), []
    json_file.refuse_buried(text)
    text = _DESCRIPTION.sub(": ", text)
    if separator := _separator(text, reading):
        return delimited.read(text, separator, reading), lines
    return lists.read(markdown.body(source.lines(text)), reading), lines


def _separator(text: str, reading: Reading) -> str:
    guess = _SEPARATORS.get(delimited.guess_separator(text), "Nothing")
    found = {
        label: mark for mark, label in _SEPARATORS.items() if text.count(mark) > 1 or label == guess
    }
    options = {label: label for label in ("Nothing", *found)}
    return found.get(reading.decide("cells", "Cells are parted by", options, guess), "")


def _drafts(sketches: Iterable[Sketch], lines: Sequence[Line], name: str) -> list[TableDraft]:
    drafts: list[TableDraft] = []
    ends: list[int] = []
    strays: list[LeftOut] = []
    # What no table needs to report: lines that were used, and lines with nothing in their cells.
    settled = {line.number for line in lines if not line.text.strip(',;|" \t')}
    # Questions about what gave no table go to the next that does.
    asked: list[Question] = []
    rows = 0
    for sketch in sketches:
        settled.update(each.line for each in sketch.left_out)
        if not sketch.entries:
            strays += sketch.left_out
            asked += sketch.questions
            continue
        drafts.append(finish(replace(sketch, questions=sketch.questions + asked), name))
        asked = []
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
    drafts[-1] = replace(drafts[-1], questions=(*drafts[-1].questions, *asked))
    strays += [
        LeftOut(number, excerpt(text.strip(), 200), NO_PART)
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
        "rows from a spreadsheet, a Markdown or HTML table, or a Foundry RollTable."
    )
