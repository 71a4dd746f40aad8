"""Tables that are printed side by side: the halves of one, or several that each start over."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rules.importers.tables import draft, markers, spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.finding import columns
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import MAX_COLUMNS, Record, Role, role
from rules.importers.tables.spans import Span

_SAMPLE = 200


def unfolded(block: Block, reading: Reading) -> Iterator[Block]:
    """The parts go one below another, where `stacked` tells whether they are one table."""
    block = _with_numbers_apart(block)
    width = max(len(row.cells) for row in block.records)
    if not 2 <= width <= MAX_COLUMNS or block.dice:
        yield block
        return
    cuts = _cuts(block.records, width)
    options = {"no": "No"} | {
        _key(range(size, width, size)): f"Every {size} columns" for size in range(2, width // 2 + 2)
    }
    options.setdefault(_key(cuts), "At each column of rolls")
    options["list"] = "It is all one list"
    guess = "list" if not cuts and _is_one_list(block) else _key(cuts)
    chosen = reading.decide("fold", "Folded side by side", options, guess)
    if chosen == "no":
        yield block
    elif chosen == "list":
        yield _as_list(block)
    else:
        yield _cut(block, [int(each) for each in chosen.split()], width)


def _key(cuts: Sequence[int]) -> str:
    return " ".join(map(str, cuts)) or "no"


def _with_numbers_apart(block: Block) -> Block:
    """Cells such as "4. Dice" hold a roll and its result."""
    rows = [[_marked(cell) for cell in row.cells] for row in block.records[:_SAMPLE]]
    filled = [item for row in rows[1:] for item in row if item.whole]
    found = sorted(item.span for row in rows for item in row if item.span and item.text)
    if len(found) < max(3, len(filled)) or not spans.runs_on(list(set(found))) or found[0].low > 11:
        return block
    records = [
        columns.record(row.lines, [half for cell in row.cells for half in _halves(cell)])
        if row.is_wide or _marked(row.text).span
        else row
        for row in block.records
    ]
    return block.laid_out(records)


def _marked(cell: str) -> markers.Item:
    return markers.marked(markers.Item(0, cell, after_blank=False))


def _halves(cell: str) -> tuple[str, str]:
    item = _marked(cell)
    return (spans.written(item.span), item.text) if item.span and item.text else ("", cell)


def _cuts(records: Sequence[Record], width: int) -> list[int]:
    """Where each part after the first begins."""
    wide = [row for row in records[:_SAMPLE] if row.is_wide]
    found: list[int] = []
    for column in range(width):
        is_apart = not found or column > found[-1] + 1
        if is_apart and _holds_rolls(wide, column, found):
            found.append(column)
    filled = sorted({n for row in wide for n, cell in enumerate(row.cells) if cell})
    if len(found) < 2:
        return []
    if found[0] == filled[0]:
        return [column for column in found[1:] if column < filled[-1]]
    return [column + 1 for column in found[:-1]] if found[-1] == filled[-1] else []


def _rolls(wide: Sequence[Record], column: int) -> list[Span]:
    """The column's rolls, up to where they start over."""
    found = list(spans.with_tops([span for row in wide if (span := row.roll(column))]))
    falls = (n for n, span in enumerate(found) if n and span.low <= found[0].low)
    return found[: next(falls, len(found))]


def _label(wide: Sequence[Record], column: int) -> str:
    above = next((n for n, row in enumerate(wide) if row.roll(column)), 0)
    return wide[above - 1].cell(column) if above else ""


def _holds_rolls(wide: Sequence[Record], column: int, earlier: Sequence[int]) -> bool:
    rolls, label = _rolls(wide, column), _label(wide, column)
    cells = [cell for row in wide[1:] if (cell := row.cell(column))]
    if not rolls or sum(bool(spans.parse(cell)) for cell in cells) * 2 < len(cells):
        return False
    if role(label) is Role.ROLL or (earlier and label and label == _label(wide, earlier[0])):
        return True
    if not earlier:
        return role(label) is not Role.APPEARING or column == 0
    if role(label):
        return False
    before = [span for each in earlier for span in _rolls(wide, each)]
    last = _rolls(wide, earlier[-1])
    is_new = not {span.low for span in before} & {span.low for span in rolls}
    carries_on = spans.follows(last[-1], rolls[0]) or spans.follows(last[0], rolls[0])
    is_whole = len(rolls) >= len(cells) or len(rolls) > 2
    starts_over = rolls[0].low == last[0].low and len(rolls) > 2 and spans.is_run(rolls)
    return is_whole and ((is_new and (carries_on or len(rolls) > 2)) or starts_over)


def _cut(block: Block, cuts: Sequence[int], width: int) -> Block:
    records: list[Record] = []
    for band in _bands(block.records):
        for start, end in pairwise([0, *cuts, width]):
            part = (columns.record(row.lines, row.cells[start:end]) for row in band)
            records += [row for row in part if row.cells]
    return block.laid_out(records)


def _bands(records: Sequence[Record]) -> Iterator[Sequence[Record]]:
    """A title or header after some rows ends the parts above it, and opens others."""
    have_rolls = [any(row.roll(n) for n in range(len(row.cells))) for row in records]
    starts = [n for n in range(1, len(records)) if have_rolls[n - 1] and not have_rolls[n]]
    for start, end in pairwise([0, *starts, len(records)]):
        yield records[start:end]


def _list_cells(block: Block, start: int) -> list[Record]:
    rows = block.records[start:]
    width = max((len(row.cells) for row in rows), default=0)
    return [Record(row.lines, [row.cell(n)]) for n in range(width) for row in rows if row.cell(n)]


def _list_start(block: Block) -> int:
    return next((n for n, row in enumerate(block.records) if row.is_wide), 0)


def _is_one_list(block: Block) -> bool:
    """With no rolls, a title whose dice have a total for each cell says so."""
    start = _list_start(block)
    above = [*(line.text for line in block.above), *(row.text for row in block.records[:start])]
    cells = _list_cells(block, start)
    fits = any(draft.one_total_each(len(cells), titles.split(text).dice) for text in above)
    return fits and not any(row.roll(0) for row in cells)


def _as_list(block: Block) -> Block:
    start = _list_start(block)
    above = [*block.above, *(row.line for row in block.records[:start])]
    return replace(block.laid_out(_list_cells(block, start)), above=above, headed=False)
