"""Tables with their rolls across the top, and perhaps a second die down the side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rules.importers.tables import spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.finding import columns, two_dice
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import Record, Role, role

_WAYS = {"down": "Down a column", "across": "Across a row", "both": "Both: two dice"}


def bands(block: Block, reading: Reading) -> Iterator[Block]:
    """A long table goes on in further bands, each under its own row of rolls."""
    block = _without_side_label(block)
    wide = [n for n, row in enumerate(block.records) if row.is_wide]
    if len(wide) < 2:
        yield block
        return
    top = next((n for n in wide[:3] if is_rolls(block.records[n])), None)
    guess, doubts = ("down", []) if top is None else _guess(block.records, top)
    ways = {way: label for way, label in _WAYS.items() if way != "both" or top is not None}
    way = reading.decide("way", "The rolls run", ways, guess)
    if not reading.answer("way"):
        block = replace(block, warnings=(*block.warnings, *doubts))
    if way == "down":
        yield block
    elif way == "both" and top is not None:
        yield two_dice.from_grid(block, top)
    else:
        yield from _turned(block, wide[0])


def _without_side_label(block: Block) -> Block:
    """A grid may say "First die" in a column of its own, to the left of that die's rolls."""
    records = block.records
    rest = [Record(row.lines, row.cells[1:]) for row in records]
    tops = (n for n, row in enumerate(rest[:3]) if is_rolls(row) and not row.roll(0))
    top = next(tops, len(records))
    body = records[top + 1 :]
    labels = {row.cell(0) for row in body} - {""}
    if len(labels) > 1 or not spans.is_run([row.roll(1) for row in body]):
        return block
    return block.laid_out([*records[:top], *rest[top:]])


def _rolls_in(row: Record) -> list[spans.Span | None]:
    """The first cell may be a label."""
    cells = row.cells if row.roll(0) else row.cells[1:]
    return [spans.parse(cell) for cell in cells if cell]


def is_rolls(row: Record) -> bool:
    """Whether a row is nothing but rolls in order, after a label if it has one."""
    found = _rolls_in(row)
    rolls = list(spans.with_tops([span for span in found if span]))
    is_rising = all(a.low < b.low for a, b in pairwise(rolls))
    return len(found) == len(rolls) > 1 and is_rising and spans.runs_on(rolls)


def _guess(records: Sequence[Record], top: int) -> tuple[str, list[str]]:
    head = records[top]
    others = [row for n, row in enumerate(records) if row.is_wide and n != top]
    results = [row for row in others if not is_rolls(row)]
    if not results and role(head.cell(0)) is Role.ROLL and not others[0].roll(0):
        return "across", []
    if not results:
        return "down", []
    side = [span for row in results if (span := row.roll(0))]
    if head.roll(0):
        is_row = spans.runs_on([*side, *filter(None, [head.roll(0)])]) and len(side) == len(results)
        return "down" if is_row else "across", []
    if len(side) * 2 <= len(results):
        is_data = any(row.is_wide for row in records[:top]) and len(_rolls_in(head)) < 3
        return "down" if is_data and not role(head.cell(0)) else "across", []
    return two_dice.guess(head, side)


def _turned(block: Block, first: int) -> Iterator[Block]:
    records = block.records
    starts = [n for n, row in enumerate(records) if n > first and _opens_band(records, n, first)]
    tables: list[list[Record]] = []
    title = list(records[:first])
    for start, end in pairwise([first, *starts, len(records)]):
        band, below = _without_titles(records[start:end])
        header, rows = _transposed(band)
        if tables and not title and _carries_on(tables[-1][-1], rows[0]):
            tables[-1] += rows
        else:
            tables.append([*title, *header, *rows])
        title = below
    turned = replace(block.laid_out([]), headed=False)
    for number, table in enumerate(tables):
        yield replace(turned, records=table, above=() if number else block.above)


def _opens_band(records: Sequence[Record], n: int, first: int) -> bool:
    """The last band may be down to one roll."""
    rolls, row = _rolls_in(records[n]), records[n]
    if n + 1 == len(records) or not is_rolls(records[first]) or n == first + 1:
        return False
    before = [span for each in records[max(first, n - 6) : n] for span in _rolls_in(each)[-1:]]
    is_next = len(rolls) == 1 and any(spans.is_run([span, rolls[0]]) for span in before)
    return role(row.cell(0)) is not Role.APPEARING and (is_next or is_rolls(row))


def _without_titles(band: Sequence[Record]) -> tuple[Sequence[Record], list[Record]]:
    """Lone cells at a band's foot are the next table's title."""
    last = max((n for n, row in enumerate(band) if row.is_wide or n == 1), default=0)
    return band[: last + 1], list(band[last + 1 :])


def _transposed(band: Sequence[Record]) -> tuple[list[Record], list[Record]]:
    """The header, if the first column is of labels, and the rows."""
    band = sorted(band, key=lambda row: not is_rolls(row)) if band[1:] else band
    lines = range(min(row.lines.start for row in band), max(row.lines.stop for row in band))
    width = max(len(row.cells) for row in band)
    turned = [columns.record(lines, [row.cell(n) for row in band]) for n in range(width)]
    rows = [row for row in turned if row.cells]
    corner = rows[0].cell(0)
    if rows[0].roll(0) or len(rows) == 1:
        return [], rows
    if role(corner) or not rows[1].roll(0):
        return rows[:1], rows[1:]
    title = [Record(lines, [corner])] if corner else []
    dice = titles.split(corner).dice
    return [*title, Record(lines, [dice or "Roll", *(rows[0].cells[1:] or ["Result"])])], rows[1:]


def _carries_on(last: Record, first: Record) -> bool:
    before, after = last.roll(0), first.roll(0)
    return bool(before and after and (after.low > before.low or after.top))
