"""Columns that a PDF has run into one another, with no more than a space between their cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.importers.source import Line
from rules.importers.tables import spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.finding import two_dice
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import Record, Role, role
from rules.importers.tables.spans import Span

_BEFORE_CAPITAL = re.compile(r"(?<!,) (?=[A-ZÀ-Þ])")
_AFTER_BRACKET = re.compile(r"(?<=\)) ")
_LAST_ROLL = re.compile(rf"(?P<text>.{{1,200}}?) (?P<roll>{spans.PATTERN})", re.IGNORECASE)
_ROLL = rf"\d\d?(?:{spans.DASH}\d\d?)?"
_TWO_ROLLS = re.compile(rf"(?:({_ROLL})[.:]? )?({_ROLL})[.:)]?(?: (\D.*))?")


def block(lines: Sequence[Line]) -> Block | None:
    """`lines` are plain text."""
    return _in_groups(lines) or _in_pairs(lines) or _rolls_last(lines)


def with_results_apart(plain: Block, reading: Reading) -> Block:
    """Below "d6 Spring Summer Fall", rows that fall into three parts each are three columns."""
    header = plain.above[-1] if plain.above else Line(0, "")
    title = titles.split(header.text)
    labels = _BEFORE_CAPITAL.split(title.name)
    if not title.dice or len(labels) < 2 or any(row.cell(2) for row in plain.records):
        return plain
    rows = [_parts(row.cell(1), len(labels)) for row in plain.records]
    if not all(rows):
        return plain
    # Two or three words with capitals are as often one name, as in "d4 Lost Dwarf Holds".
    are_series = len({re.sub(r"\d", "", label) for label in labels}) == 1
    is_likely = are_series or len(labels) > 3
    options = ("A row holds", f"{len(labels)} columns", "One result")
    if not reading.either("results", *options, is_likely):
        is_doubted = len(labels) > 2 and not reading.answer("results")
        doubts = ["Each row was read as one result, but may be 3 columns."] if is_doubted else []
        return replace(plain, warnings=[*plain.warnings, *doubts])
    records = [
        Record(row.lines, [row.cell(0), *cells])
        for row, cells in zip(plain.records, rows, strict=True)
    ]
    doubts = [] if reading.answer("results") else [f"Each row was cut into {len(labels)} columns."]
    return replace(
        plain,
        records=[Record.of(header, [title.dice, *labels]), *records],
        above=plain.above[:-1],
        is_plain=False,
        warnings=[*plain.warnings, *doubts],
    )


def _parts(text: str, wanted: int) -> list[str]:
    ways = (pattern.split(text) for pattern in (_AFTER_BRACKET, _BEFORE_CAPITAL))
    return next((cells for cells in ways if len(cells) == wanted), [])


def _in_pairs(lines: Sequence[Line]) -> Block | None:
    """Rows that open with two dice, as in "2,1 Moth", have two cells each."""
    records = [two_dice.record(line) for line in lines]
    start = next((n for n, row in enumerate(records) if row.is_wide), 0)
    if not two_dice.are_pairs([row.cell(0) for row in records[start:]]):
        return None
    return _headed(lines[:start], records[start:], 1)


def _in_groups(lines: Sequence[Line]) -> Block | None:
    """Two dice, of which the first is printed only where it changes: before a row, or above it."""
    matches = [_TWO_ROLLS.fullmatch(line.text) for line in lines]
    start = next((n for n, match in enumerate(matches) if match), len(lines))
    groups: list[tuple[str, list[Span | None]]] = []
    records = []
    for line, match in zip(lines[start:], matches[start:], strict=True):
        if match and (match[1] or not match[3]):
            groups.append((match[1] or match[2], []))
        if not match or not groups:
            return None
        if match[3]:
            groups[-1][1].append(spans.parse(match[2]))
            records.append(Record.of(line, [groups[-1][0], match[2], match[3]]))
    runs = [[spans.parse(first) for first, _ in groups], *(seconds for _, seconds in groups)]
    if not all(spans.is_run(run) and run[0] and run[0].low == 1 for run in runs):
        return None
    frame = frozenset(line.number for line in lines[start:])
    return replace(_headed(lines[:start], records, 2), frame=frame)


def _headed(above: Sequence[Line], records: list[Record], rolls: int) -> Block:
    """The line "d4 d6 Omen" is a header, whose dice stand over so many columns of rolls."""
    words = above[-1].text.split(" ", 2) if above else []
    if len(words) < 3 or not all(map(titles.is_dice, words[:2])):
        return Block(records, above)
    cells = words if rolls == 2 else [" ".join(words[:2]), words[2]]
    return Block([Record.of(above[-1], cells), *records], above[:-1])


def _rolls_last(lines: Sequence[Line]) -> Block | None:
    """ "Room 1" and "Room 2" are just results, unless there is a header or a range."""
    matches = [_LAST_ROLL.fullmatch(line.text) for line in lines]
    start = next((n for n, match in enumerate(matches[:4]) if match), len(lines))
    rolls = [spans.parse(match["roll"]) if match else None for match in matches[start:]]
    if not spans.is_run(rolls) or all(line.text[0].isdigit() for line in lines[start:]):
        return None
    name, _, last = lines[start - 1].text.rpartition(" ") if start else ("", "", "")
    header = [Record.of(lines[start - 1], [last, name])] if role(last) is Role.ROLL else []
    if not header and not any(span and span.low < span.high for span in rolls):
        return None
    rows = zip(lines[start:], filter(None, matches[start:]), strict=True)
    records = [Record.of(line, [row["roll"], row["text"].rstrip(" :-–—")]) for line, row in rows]
    if len({row.cell(1) for row in records}) == 1:
        return None
    return Block([*header, *records], lines[: start - len(header)])
