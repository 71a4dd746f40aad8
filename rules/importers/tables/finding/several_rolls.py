"""One column of results that several columns of rolls share, one for each terrain or level."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.importers.tables import spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.finding import columns
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import MAX_COLUMNS, Record, Role, role


def apart(block: Block, reading: Reading) -> Iterator[Block]:
    """A table for each column of rolls. A dash there says that a row is not in that table."""
    start = next((n for n, row in enumerate(block.records) if _has_roll(row)), 0)
    above, body = block.records[:start], block.records[start:]
    rolls = _roll_columns(above[-1], body) if above and not block.dice else []
    options = ("Its columns of rolls are", "A table each", "One table")
    if not rolls or not reading.either("several", *options, True):
        yield block
        return
    *title, header = above
    for column in rolls:
        label = titles.split(header.cell(column))
        rows = [_row(row, row.cell(column), rolls) for row in body if row.roll(column)]
        records = [*title, _row(header, label.dice or "Roll", rolls), *rows]
        yield replace(block.laid_out(records), column=label.name or label.dice)


def _has_roll(row: Record) -> bool:
    return row.is_wide and any(map(spans.parse, row.cells[:MAX_COLUMNS]))


def _row(row: Record, roll: str, rolls: Sequence[int]) -> Record:
    rest = (cell for n, cell in enumerate(row.cells) if n not in rolls)
    return columns.record(row.lines, [roll, *rest])


def _roll_columns(header: Record, body: Sequence[Record]) -> list[int]:
    """They stand together. Columns with results between them are a folded table's."""
    found = [
        n
        for n, label in enumerate(header.cells[:MAX_COLUMNS])
        if label and role(label) in (None, Role.ROLL) and _is_all_rolls(body, n)
    ]
    # Beside a column that is headed "d6", one that is headed "Level" is no roll.
    named = [n for n in found if role(header.cell(n))]
    clear = named or [n for n in found if _has_range(body, n)]
    are_together = len(clear) > 1 and found[-1] - found[0] == len(found) - 1
    takes_all = all(any(map(row.roll, found)) for row in body)
    return found if are_together and takes_all and len(header.cells) > len(found) else []


def _is_all_rolls(body: Sequence[Record], column: int) -> bool:
    found = [row.roll(column) for row in body if row.cell(column).strip("-–—")]
    rolls = list(spans.with_tops([span for span in found if span]))
    is_whole = spans.runs_on(rolls) or (len(rolls) == 1 and rolls[0].low < rolls[0].high)
    return len(rolls) == len(found) == len({span.low for span in rolls}) and is_whole


def _has_range(body: Sequence[Record], column: int) -> bool:
    return any((span := row.roll(column)) and span.low < span.high for row in body)
