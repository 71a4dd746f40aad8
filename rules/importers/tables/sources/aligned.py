"""Columns in text that has lost its cells, and keeps only spaces or line breaks between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rules.engine.words import excerpt
from rules.importers.source import Line
from rules.importers.tables import spans, titles
from rules.importers.tables.draft import LeftOut
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import Record, Role, role
from rules.importers.tables.sources import wrapping

_GAP = re.compile(r"(?<![.!?])  ++|   ++|\t++")
_ROLL = re.compile(rf"(?<!\S){spans.PATTERN}(?!\S)", re.IGNORECASE)

_MOST_CELLS = 8


def block(lines: Sequence[Line]) -> Block | None:
    ways = (_under_rolls, _in_gaps, _rolls_then_results, _cell_on_each_line)
    return next(filter(None, (way(lines) for way in ways)), None)


def _in_gaps(lines: Sequence[Line]) -> Block | None:
    """Wide gaps, as many on each row."""
    rows = [Record.of(line, _GAP.split(line.text.strip())) for line in lines]
    start = next((n for n, row in enumerate(rows[:4]) if row.cells[2:]), len(rows))
    body = list(takewhile(lambda row: row.cells[1:], rows[start:]))
    widths = {len(row.cells) for row in body[:-1]}
    rolled = [row for row in body if row.roll(0)]
    is_all = not any(re.match(r"\s*\d+\W* \S", line.text) for line in lines[start + len(body) :])
    if len(widths) == 1 and len(rolled) >= max(2, len(body) - 1) and is_all:
        return Block(body, above=lines[:start])
    return None


def _only_rolls(text: str) -> list[str]:
    """A label, which may be empty, and the rolls that are the rest of a line."""
    found = list(_ROLL.finditer(" ".join(text.split()))) if len(text) < 400 else []
    rolls = [spans.of(match) for match in found]
    if not spans.is_run(rolls) or (len(rolls) == 2 and all(match["only"] for match in found)):
        return []
    label, rest = found[0].string[: found[0].start()], found[0].string[found[0].start() :]
    is_whole = not _ROLL.sub("", rest).strip() and len(label.split()) < 4
    return [label.strip(), *(match[0] for match in found)] if is_whole else []


def _under_rolls(lines: Sequence[Line]) -> Block | None:
    """A line of rolls, and below it their results."""
    tops = {n: top for n, line in enumerate(lines[:200]) if (top := _only_rolls(line.text))}
    if not tops or min(tops) > 3 or min(tops) == len(lines) - 1:
        return None
    records: list[Record] = []
    for start, end in zip(tops, [*list(tops)[1:], len(lines)], strict=True):
        below = list(_results(lines[start + 1 : end], len(tops[start]) - 1))
        if not below:
            reason = "has rolls whose results cannot be told apart. Put a | or a tab between them"
            return Block(
                [], left_out=[LeftOut(lines[start].number, excerpt(lines[start].text), reason)]
            )
        records += [Record.of(lines[start], tops[start]), *below]
    return Block(records, above=lines[: min(tops)])


def _results(lines: Sequence[Line], wanted: int) -> Iterator[Record]:
    rows = list(takewhile(bool, (_cut(line.text.strip(), wanted) for line in lines)))
    if len(lines) == wanted and len(rows) < wanted:
        whole = range(lines[0].number, lines[-1].number + 1)
        yield Record(whole, ["", *(line.text.strip() for line in lines)])
    else:
        yield from map(Record.of, lines, rows)


def _cut(text: str, wanted: int) -> list[str]:
    """A label or a second die's roll, and a cell for each roll above."""
    roll = _ROLL.match(text)
    for pattern in (_GAP, r"\s+", r"\s+(?=[A-ZÀ-Þ])"):
        cells = re.split(pattern, text)
        after_roll = re.split(pattern, text[roll.end() :].strip()) if roll else []
        if roll and len(after_roll) == wanted:
            return [roll[0], *after_roll]
        are_words = pattern == r"\s+" and len({cell[0].islower() for cell in cells}) > 1
        if len(cells) in (wanted, wanted + 1) and not are_words:
            return ["", *cells][-wanted - 1 :]
    return []


def _rolls_then_results(lines: Sequence[Line]) -> Block | None:
    """A PDF often gives one whole column, and then the next."""
    start = next((n for n, line in enumerate(lines[:4]) if spans.parse(line.text)), 0)
    rolls = list(takewhile(lambda line: spans.parse(line.text), lines[start:]))
    rest = lines[start + len(rolls) :]
    if not spans.is_run([spans.parse(line.text) for line in rolls]):
        return None
    if len(rest) - len(rolls) not in (0, bool(start)):
        return None
    results = rest[-len(rolls) :]
    records = [
        Record.of(b, [a.text.strip(), b.text.strip()]) for a, b in zip(rolls, results, strict=True)
    ]
    frame = frozenset(line.number for line in rolls)
    return Block(records, above=[*lines[:start], *rest[: -len(rolls)]], frame=frame)


def _cell_on_each_line(lines: Sequence[Line]) -> Block | None:
    """Every so many lines, a roll. With two cells to a row, that is just a numbered list."""
    texts = [line.text.strip() for line in lines]
    start = next((n for n, text in enumerate(texts[: _MOST_CELLS + 3]) if spans.parse(text)), 0)
    for width in range(3, _MOST_CELLS + 1):
        if (len(texts) - start) % width or not spans.is_run(
            [*map(spans.parse, texts[start::width])]
        ):
            continue
        is_headed = start >= width and role(texts[start - width]) is Role.ROLL
        ends = texts[start + width - 1 :: width]
        are_counts = width == 3 and all(spans.parse(end) or titles.is_dice(end) for end in ends)
        if (is_headed and not any(map(wrapping.is_unfinished, texts))) or are_counts:
            first = start - width if is_headed else start
            records = [
                Record(
                    range(lines[n].number, lines[n + width - 1].number + 1), texts[n : n + width]
                )
                for n in range(first, len(lines), width)
            ]
            return Block(records, above=lines[:first])
    return None
