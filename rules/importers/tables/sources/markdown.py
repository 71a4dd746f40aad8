"""Markdown and Obsidian notes, which may hold any number of tables among their prose."""

import re
from collections.abc import Iterator, Sequence

from rules.importers import markup
from rules.importers.source import Line
from rules.importers.tables import spans
from rules.importers.tables.corrections import Reading
from rules.importers.tables.draft import Sketch
from rules.importers.tables.finding import columns, tables
from rules.importers.tables.finding.block import Block
from rules.importers.tables.sources import lists, wrapping

_RULE_CELL = re.compile(r"\s*+:?[-–—]++:?\s*+")
_GRID_RULE = re.compile(r"\s*+\+(?>(?:[-=:]{2,}+\+)+)")
_BLOCK_ID = re.compile(r"(?<!\s)\s*+\^([\w-]++)")
_CALLOUT = re.compile(r"^[> ]*+(?:\[![\w-]++\][-+]? *+)?")
_QUOTE = re.compile(r"^(?>(?:\s*+> ?)+)(?=.*\|)")


def has_table(lines: Sequence[Line]) -> bool:
    return any(_has_rule_below(lines, index) for index in range(len(lines)))


def body(lines: Sequence[Line]) -> Sequence[Line]:
    """The note without its front matter."""
    fences = [index for index, line in enumerate(lines) if line.text == "---"]
    opens = len(fences) > 1 and fences[0] == 0 and re.match(r"[\w -]+:", lines[1].text)
    return lines[fences[1] + 1 :] if opens else lines


def read(lines: Sequence[Line], reading: Reading) -> Iterator[Sketch]:
    start = index = 0
    while index < len(lines):
        if not _opens_table(lines, index):
            index += 1
            continue
        end = index + 2
        while end < len(lines) and _continues_table(lines, end):
            end += 1
        has_id = end < len(lines) and _BLOCK_ID.fullmatch(lines[end].text)
        found = list(lists.read(lines[start:index], reading, only_with_dice=True))
        claimed = max((max(each.used) for each in found if each.entries), default=0)
        above = [line for line in lines[start:index] if line.number > claimed]
        yield from found
        block = _block(lines[index:end], above, lines[end] if has_id else None)
        yield from tables.find(block, reading) if block.records else ()
        start = index = end + bool(has_id)
    yield from lists.read(lines[start:], reading, only_with_dice=True)


def _is_rule(line: Line) -> bool:
    if _GRID_RULE.fullmatch(line.text):
        return True
    cells = _QUOTE.sub("", line.text).strip().removeprefix("|").removesuffix("|").split("|")
    return "|" in line.text and all(map(_RULE_CELL.fullmatch, cells))


def _opens_table(lines: Sequence[Line], index: int) -> bool:
    """People forget the rule under the header, which need not cost them the table."""
    bordered = sum(line.text.lstrip().startswith("|") for line in lines[index : index + 2])
    return bordered == 2 or _has_rule_below(lines, index)


def _has_rule_below(lines: Sequence[Line], index: int) -> bool:
    return "|" in lines[index].text and index + 1 < len(lines) and _is_rule(lines[index + 1])


def _continues_table(lines: Sequence[Line], index: int) -> bool:
    """A blank line ends a table, unless the rolls go on or pasting put one after every line."""
    earlier, last, line = lines[index - 2 : index + 1]
    if line.number == last.number + 1:
        return "|" in line.text or _is_rule(line)
    if not line.text.lstrip().startswith("|") or _has_rule_below(lines, index):
        return False
    has_roll = spans.parse(markup.markdown_cells(line.text)[0])
    return bool(has_roll) or last.number > earlier.number + 1 or _is_rule(last)


def _block(lines: Sequence[Line], above: Sequence[Line], named: Line | None) -> Block:
    records, frame = [], {named.number} if named else set()
    for line in lines:
        cells = markup.markdown_cells(_QUOTE.sub("", line.text))
        if any(cells) and not (
            _is_rule(line) and (line is lines[1] or re.search("--|==", line.text))
        ):
            records.append(columns.record(range(line.number, line.number + 1), cells))
        else:
            frame.add(line.number)
    frame.update(line.number for line in above[-1:] if _is_rule(line))
    plain = [
        Line(n, markup.from_markdown(_CALLOUT.sub("", text))) for n, text in above if n not in frame
    ]
    return Block(
        wrapping.rejoined(records),
        tables.title_lines(plain),
        frozenset(frame),
        [named.text.strip(" \t^")] if named else [],
        headed=lines[0].number not in frame,
        among_prose=True,
    )
