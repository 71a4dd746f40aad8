"""From a block of cells to its tables: each layout is undone in turn, to leave a plain grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers.source import Line
from rules.importers.tables import draft, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.draft import LeftOut, Sketch
from rules.importers.tables.finding import folded, several_rolls, sideways, stacked, two_dice
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import LABELS, MAX_COLUMNS, Record
from rules.importers.tables.finding.grid import Grid

# Each takes a block, and gives it back as it was unless it finds its own layout there.
_LAYOUTS = (sideways.bands, several_rolls.apart, two_dice.joined, folded.unfolded, stacked.parted)
_PLAIN_HEADER = Record(range(0), ["Roll", *LABELS])


def find(block: Block, reading: Reading) -> Iterator[Sketch]:
    """`reading` notes each decision for the preview, and holds any that the GM has overruled."""
    reading = reading.of(row.text for row in block.records[:3])
    if len(block.records) > draft.MAX_ROWS_IN_ALL + draft.MAX_ROWS:
        raise Refusal(draft.TOO_MANY_ROWS)
    parts = [block] if block.is_plain or _is_ours(block) else _straightened(block, reading)
    for number, part in enumerate(parts):
        if max(len(row.cells) for row in part.records) > MAX_COLUMNS:
            raise Refusal(f"A table can have {MAX_COLUMNS} columns at most, and this has more.")
        part = replace(part, ids=() if number else block.ids)
        yield from _sketches(part, reading.of([str(number)]))


def title_lines(above: Sequence[Line]) -> list[Line]:
    """Of the prose above a table: the last heading, and the last line if it is no sentence."""
    found = [line for line in above if titles.HEADING.match(line.text)][-1:]
    for line in above[-1:]:
        is_phrase = line.text[:1].isalnum() and not line.text.endswith(".")
        if line not in found and (is_phrase or titles.split(line.text).dice):
            found.append(line)
    return found


def _is_ours(block: Block) -> bool:
    """An export of ours is plain, whatever its rows may look like."""
    is_titled = len(block.records) > 1 and not block.records[0].is_wide
    header, *rows = block.records[1:] if is_titled else block.records
    labels = tuple(header.cells[1:])
    is_ours = titles.declared(header.cell(0)) and labels and labels == LABELS[: len(labels)]
    return bool(is_ours) and all(row.roll(0) and not row.cell(len(labels) + 1) for row in rows)


def _straightened(block: Block, reading: Reading) -> list[Block]:
    parts = [block]
    for undo in _LAYOUTS:
        parts = [
            piece
            for number, part in enumerate(parts)
            for piece in undo(part, _asking(reading, number))
            if piece.records
        ]
        if len(parts) > draft.MAX_TABLES:
            raise Refusal(draft.TOO_MANY_TABLES)
    return parts


def _asking(reading: Reading, number: int) -> Reading:
    """Each part has answers of its own, and its questions are kept with the block's."""
    return Reading(reading.answers, f"{reading.key}-{number}", reading.questions)


def _sketches(block: Block, reading: Reading) -> Iterator[Sketch]:
    if block.is_plain:
        grid = Grid([_PLAIN_HEADER, *block.records])
    else:
        grid = Grid(block.records, headed=block.headed, reading=reading, dice=block.dice)
    if block.among_prose and not (grid.body and _is_wanted(block, grid, reading)):
        yield _passed_over(block, grid, reading)
        return
    for sketch in grid.sketches(_titles(block, grid), next(iter(block.ids), "")):
        sketch.column = ", ".join(filter(None, [block.column, sketch.column]))
        sketch.used |= block.frame
        sketch.warnings = [*block.warnings, *sketch.warnings]
        sketch.left_out = [*block.left_out, *sketch.left_out]
        sketch.questions = [q for q in reading.questions if not (sketch.is_part and q.stands_out)]
        sketch.ids += _ids(block.ids, sketch)
        yield sketch


def _is_wanted(block: Block, grid: Grid, reading: Reading) -> bool:
    """Without rolls, several columns are more likely a price list or a rule to look up."""
    if block.ids or grid.rolls is not None or grid.is_single_column or reading.answer("rolls"):
        return True
    label = f"The table at “{excerpt(block.records[0].text)}” has no rolls"
    return reading.either("wanted", label, "Number its rows", "Leave it out", False)


def _passed_over(block: Block, grid: Grid, reading: Reading) -> Sketch:
    reason = f"is in a table with no {'column of rolls' if grid.body else 'rows'}"
    lines = [LeftOut(row.lines[0], excerpt(row.text, 200), reason) for row in block.records]
    return Sketch(left_out=lines, questions=reading.questions)


def _titles(block: Block, grid: Grid) -> list[Line]:
    """A lone column's header is its name, whatever heading a note has reached."""
    own = [row.line for row in grid.above]
    if block.among_prose and grid.is_single_column and grid.own_name:
        return []
    if block.among_prose and own and titles.split(own[0].text).name:
        return own
    return [*block.above, *own]


def _ids(ids: Sequence[str], sketch: Sketch) -> list[str]:
    """A link to a table of several columns means all of them, unless it names one."""
    return [f"{each}: {sketch.column}" for each in ids] if sketch.is_part else list(ids)
