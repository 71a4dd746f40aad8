"""Markdown and Obsidian notes, which may hold any number of tables among their prose."""

import re
from collections.abc import Iterator, Sequence

from rules.engine.words import excerpt
from rules.importers import columns, lists, markup, spans, titles
from rules.importers.draft import LeftOut, Sketch
from rules.importers.grid import Grid
from rules.importers.source import Line

_RULE_CELL = re.compile(r"\s*+:?[-–—]++:?\s*+")
_BLOCK_ID = re.compile(r"\s*+\^([\w-]++)")
_QUOTE = re.compile(r"^(?:\s*+> ?)++(?=.*\|)")


def has_table(lines: Sequence[Line]) -> bool:
    return any(_has_rule_below(lines, index) for index in range(len(lines)))


def body(lines: Sequence[Line]) -> Sequence[Line]:
    """The note without its front matter."""
    fences = [index for index, line in enumerate(lines) if line.text == "---"]
    opens = len(fences) > 1 and fences[0] == 0 and re.match(r"[\w -]+:", lines[1].text)
    return lines[fences[1] + 1 :] if opens else lines


def read(lines: Sequence[Line]) -> Iterator[Sketch]:
    start = index = 0
    while index < len(lines):
        if not _opens_table(lines, index):
            index += 1
            continue
        end = index + 2
        while end < len(lines) and _continues_table(lines, end):
            end += 1
        has_id = end < len(lines) and _BLOCK_ID.fullmatch(lines[end].text)
        found = list(lists.read(lines[start:index], only_with_dice=True))
        claimed = max((max(each.used, default=0) for each in found), default=0)
        above = [line for line in lines[start:index] if line.number > claimed]
        yield from found
        yield from _table(lines[index:end], above, lines[end] if has_id else None)
        start = index = end + bool(has_id)
    yield from lists.read(lines[start:], only_with_dice=True)


def _is_rule(line: Line) -> bool:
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
        return "|" in line.text
    if not line.text.lstrip().startswith("|") or _has_rule_below(lines, index):
        return False
    has_roll = spans.parse(markup.markdown_cells(line.text)[0])
    return bool(has_roll) or last.number > earlier.number + 1 or _is_rule(last)


def _table(lines: Sequence[Line], above: Sequence[Line], block: Line | None) -> Iterator[Sketch]:
    records, frame = [], set()
    for index, line in enumerate(lines):
        cells = markup.markdown_cells(_QUOTE.sub("", line.text))
        if any(cells) and not (index == 1 and _is_rule(line)):
            records.append(columns.record(range(line.number, line.number + 1), cells))
        else:
            frame.add(line.number)
    grid = Grid(records, headed=True) if records else None
    if grid and grid.body and (block or _can_be_rolled(grid)):
        # A lone column's header is its name, whatever heading the note has reached.
        is_named = grid.is_single_column and not columns.role(grid.labels[0])
        block_id = block.text.strip(" \t^") if block else ""
        for sketch in grid.sketches([] if is_named else _titles(above), block_id):
            sketch.used |= frame | ({block.number} if block else set())
            yield sketch
    else:
        reason = f"is in a table with no {'column of rolls' if len(records) > 1 else 'rows'}"
        yield Sketch(left_out=[LeftOut(n, excerpt(text, 200), reason) for n, text in lines])


def _can_be_rolled(grid: Grid) -> bool:
    """Without rolls, several columns are more likely a price list or a rule to look up."""
    return grid.rolls is not None or grid.is_single_column


def _titles(above: Sequence[Line]) -> list[Line]:
    """The last heading, and the line just over the table if it is no sentence or names dice."""
    headings = [line for line in above if titles.HEADING.match(line.text)][-1:]
    found = [Line(number, markup.from_markdown(text)) for number, text in headings]
    if above and above[-1] not in headings:
        text = markup.from_markdown(above[-1].text.lstrip("> "))
        if titles.split(text).dice or (text[:1].isalnum() and not text.endswith(".")):
            found.append(Line(above[-1].number, text))
    return found
