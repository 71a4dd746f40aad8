"""Tables that stand one below another, and headers that are only repeated after a page break."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers.tables import draft, spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.finding import columns
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import Record, Role, role
from rules.importers.tables.spans import Span


def parted(block: Block, reading: Reading) -> Iterator[Block]:
    found = columns.find_rolls(block.records)
    column = found.column if found else None
    records = _without_repeats(block.records, column)
    guess = _starts(records, column) if found and not block.dice else _headers(records)
    starts = chosen_starts([row.text for row in records], guess, reading)
    dropped = {line for row in block.records for line in row.lines}
    frame = block.frame | (dropped - {line for row in records for line in row.lines})
    header = None if not found or found.header is None else block.records[found.header]
    for start, end in pairwise([0, *starts, len(records)]):
        part = replace(block, records=records[start:end], frame=frame)
        yield _later(part, header, column) if start else part


def chosen_starts(rows: Sequence[str], guess: Sequence[int], reading: Reading) -> list[int]:
    """Where further tables begin. The GM can undo each guess, and split anywhere else."""
    if len(guess) >= draft.MAX_TABLES:
        raise Refusal(draft.TOO_MANY_TABLES)
    starts = []
    for n in guess:
        label = f"At “{excerpt(rows[n], 30)}”"
        if reading.either(f"at{n}", label, "A new table starts", "The table goes on", True):
            starts.append(n)
    again = ""
    while True:
        free = {str(n): excerpt(row, 30) for n, row in enumerate(rows) if n and n not in starts}
        options = {"no": "Nowhere else" if starts else "Nowhere"} | free
        chosen = reading.decide(f"split{again}", "Start a new table at", options, "no")
        if chosen == "no":
            return sorted(starts)
        starts.append(int(chosen))
        again += "+"


def _is_header(row: Record, column: int | None) -> bool:
    return row.is_wide and role(row.cell(column)) in (Role.ROLL, Role.LOW)


def _without_repeats(records: Sequence[Record], column: int | None) -> list[Record]:
    """Drop a header below which the rolls carry on, if it says nothing new."""
    kept: list[Record] = []
    seen: set[tuple[str, ...]] = set()
    lows: set[int] = set()
    for row, below in pairwise([*records, Record(range(0), [])]):
        if span := row.roll(column):
            lows = {span.low} if span.low in lows else lows | {span.low}
        elif lows and (after := below.roll(column)) and (after.low not in lows or after.top):
            is_same = tuple(row.cells) in seen or _is_header(row, column)
            if is_same and after.low + after.top > min(lows):
                continue
        if not span:
            seen.add(tuple(row.cells))
        kept.append(row)
    return kept


def _starts(records: Sequence[Record], column: int | None) -> list[int]:
    """Each place where the rolls start over: after a title or a header, or after a whole run."""
    rolls = [row.roll(column) if row.is_wide else None for row in records]
    marked = [(n, span) for n, span in enumerate(rolls) if span]
    sizes = [len(part) for part in spans.split_at_restarts(records, rolls)]
    starts = {sum(sizes[: n + 1]) for n in range(len(sizes) - 1)}
    run: list[Span] = []
    for at, ((above, before), (n, span)) in enumerate(pairwise(marked)):
        run = [*run[-1:], before]
        is_headed = any(_is_header(row, column) for row in records[above + 1 : n])
        is_again = span.low == marked[0][1].low < before.low and spans.is_run(run)
        if is_headed or (is_again and spans.is_run([each for _, each in marked[at + 1 : at + 3]])):
            starts.add(above + 1)
    return sorted(starts)


def _headers(records: Sequence[Record]) -> list[int]:
    """With no rolls, only the very same header tells of a new table."""
    is_header = records[0].is_wide and columns.is_header(records[0])
    return [n for n, row in enumerate(records) if n and is_header and row.cells == records[0].cells]


def _later(part: Block, header: Record | None, column: int | None) -> Block:
    """A later table has its own title and dice, and the first one's header if it lacks one."""
    records = list(part.records)
    first = next((n for n, row in enumerate(records) if row.roll(column)), 0)
    has_name = any(titles.split(row.text).name for row in records[:first] if not row.is_wide)
    if header and not any(row.is_wide for row in records[:first]):
        labels = [cell if role(cell) and not titles.is_dice(cell) else "" for cell in header.cells]
        if sum(map(bool, labels)) > 1:
            records.insert(first, Record(header.lines, labels))
    else:
        has_name = has_name or any(
            cell and not role(cell) for row in records[:first] for cell in row.cells
        )
    above = () if has_name else part.above
    return replace(part, records=records, above=above, headed=False, warnings=(), left_out=())
