"""Two dice that are read apart, as one roll: the first gives the tens, the second the units."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.errors import Refusal
from rules.importers import languages
from rules.importers.source import Line
from rules.importers.tables import draft, spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.coverage import label
from rules.importers.tables.finding import columns
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import Record, Role, role
from rules.importers.tables.spans import Span

_DIE = r"\b1?d\d+"
_NAMED = re.compile(
    rf"\bd(?:44|66|88)\b|{_DIE}\b\D{{0,20}}?{_DIE}|{_DIE}x1?d\d|\b(?:1st|first|2nd|second) d",
    re.IGNORECASE,
)
_RANGE = rf"\d\d?(?:{spans.DASH}\d\d?)?"
_PAIR = re.compile(rf"\(?({_RANGE})(?: ?[;,/:.&] ?| )({_RANGE})\)?|(\d) ?{spans.DASH} ?(\d)")
_AFTER_PAIR = re.compile(r"[.:)]? (?:[-–—] )?([^\d,;|].*)")
_SIDES = re.compile(r"(?i)[dw](\d\d?)\b")
_MOST_SIDES = 20

# The two rolls, the line that they are on, and the cells that go with them.
_Pair = tuple[Span, Span, Record]


def guess(head: Record, side: Sequence[Span]) -> tuple[str, list[str]]:
    """Whether numbers along the top of a table are a second die, or levels to choose among."""
    top = [span for cell in head.cells[1:] if (span := spans.parse(cell))]
    corner = head.cell(0)
    if _NAMED.search(languages.with_d(corner)) or _is_tens(side):
        return "both", []
    is_d66 = top[-1].high == side[-1].high == 6
    if top[0].low == side[0].low == 1 and (is_d66 or not corner):
        is_plain = is_d66 and not titles.split(corner).name
        return "both", [] if is_plain else ["The numbers along the top were read as a second die."]
    return "down", ["The numbers along the top were read as names of columns, not as a second die."]


def from_grid(block: Block, top: int) -> Block:
    head, pairs, strays = block.records[top], [], []
    for row in block.records[top + 1 :]:
        cells = [(head.roll(n), cell) for n, cell in enumerate(row.cells) if n and cell]
        if (first := row.roll(0)) and all(second for second, _ in cells):
            pairs += [(first, unit, Record(row.lines, [cell])) for unit, cell in cells if unit]
        else:
            strays.append(Record(row.lines, ["", row.text]))
    corner = _NAMED.sub("", languages.with_d(head.cell(0))).strip(" ()/\\:")
    name = "" if role(corner) or re.search(r"\d|^\W*$", corner) else corner
    header = Record(head.lines, ["Roll", name or "Result"])
    return _as_one(block, [*block.records[:top], header], pairs, strays)


def joined(block: Block, reading: Reading) -> Iterator[Block]:
    """Two rolls in a cell, as in "2;4-6", or in a column each."""
    wide = [n for n, row in enumerate(block.records) if row.is_wide]
    if block.dice or len(wide) < 2:
        yield block
        return
    start = next((n for n in wide if re.match(r"\(?\d+\b", block.records[n].cell(0))), wide[-1])
    head, body = list(block.records[:start]), block.records[start:]
    header = head[-1] if head and head[-1].is_wide else Record(range(0), [])
    is_named = _NAMED.search(languages.with_d(" ".join([header.cell(0), *_texts(block, head)])))
    pairs, strays, width = _in_cells(body)
    is_likely = are_pairs([row.cell(0) for row in body], is_named=bool(is_named))
    if not is_likely:
        pairs, strays, width = _in_columns(body)
        is_likely = _are_two_dice(header, pairs)
    options = ("The first two numbers are", "Two dice, read apart", "Not two dice")
    if len(pairs) > len(strays) and reading.either("apart", *options, is_likely):
        labels = [Record(header.lines, ["Roll", *header.cells[width:]])] if header.cells else []
        block = _as_one(block, [*(head[:-1] if labels else head), *labels], pairs, strays)
    yield block


def record(line: Line) -> Record:
    """A line of text, in two cells if it opens with a pair."""
    if (pair := _PAIR.match(line.text)) and (rest := _AFTER_PAIR.fullmatch(line.text, pair.end())):
        return Record.of(line, [pair[0], rest[1]])
    return Record.of(line, [line.text])


def are_pairs(cells: Sequence[str], *, is_named: bool = False) -> bool:
    """ "1-2" is a range, until "1-1" and "2-1" turn up beside it."""
    found = [pair for cell in cells if (pair := _pair(cell))]
    if len(found) * 2 <= len(cells):
        return False
    if sum(";" in cell for cell in cells if _pair(cell)) > 1:
        return True
    # "1 1 ogre" and "2 1 troll" are no such thing: the first die must repeat.
    starts = {first.low for first, second in found if second.low == 1}
    repeats = len({first for first, _ in found}) < len(found)
    return repeats and ({1, 2} <= starts or (is_named and 1 in starts))


def _texts(block: Block, head: Sequence[Record]) -> list[str]:
    return [line.text for line in block.above] + [row.text for row in head if not row.is_wide]


def _pair(cell: str) -> tuple[Span, Span] | None:
    match = _PAIR.fullmatch(cell)
    found = [spans.parse(each) for each in match.groups() if each] if match else [None, None]
    return (found[0], found[1]) if found[0] and found[1] else None


def _in_cells(body: Sequence[Record]) -> tuple[list[_Pair], list[Record], int]:
    found = [(_pair(row.cell(0)), row) for row in body]
    pairs = [(*pair, Record(row.lines, row.cells[1:])) for pair, row in found if pair]
    return pairs, [Record(row.lines, ["", row.text]) for pair, row in found if not pair], 1


def _in_columns(body: Sequence[Record]) -> tuple[list[_Pair], list[Record], int]:
    """The first die is often printed only where it changes."""
    pairs, strays, first = [], [], None
    for row in body:
        first = row.roll(0) if row.cell(0) else first
        second = row.roll(1)
        if first and second and row.cells[2:] and max(first.high, second.high) <= _MOST_SIDES:
            pairs.append((first, second, Record(row.lines, row.cells[2:])))
        else:
            strays.append(Record(row.lines, ["", row.text]))
    return pairs, strays, 2


def _are_two_dice(header: Record, pairs: Sequence[_Pair]) -> bool:
    """Under each roll of the first, the second runs from 1 again."""
    if role(header.cell(1)) not in (None, Role.ROLL):
        return False
    groups: dict[Span, list[Span]] = {}
    for first, second, _ in pairs:
        groups.setdefault(first, []).append(second)
    runs = [each[0].low == 1 and (not each[1:] or spans.is_run(each)) for each in groups.values()]
    return 1 < len(groups) < len(pairs) and all(runs)


def _is_tens(side: Sequence[Span]) -> bool:
    return len(side) > 1 and all(span.low % 10 == 0 and span.low == span.high for span in side)


def _as_one(block: Block, head: list[Record], pairs: list[_Pair], strays: list[Record]) -> Block:
    if sum(first.high - first.low + 1 for first, _, _ in pairs) > draft.MAX_ROWS:
        raise Refusal(draft.TOO_MANY_ROWS)
    if not pairs:
        return block
    step, dice = _dice(head, block, pairs)
    rows = [
        columns.record(row.lines, [label(tens + second.low, tens + second.high), *row.cells])
        for first, second, row in pairs
        for tens in range(first.low * step, first.high * step + 1, step)
    ]
    return replace(block.laid_out([*head, *rows, *strays]), dice=dice)


def _dice(head: list[Record], block: Block, pairs: Sequence[_Pair]) -> tuple[int, str]:
    """What a pip of the first die is worth, and the dice that make such totals."""
    firsts, seconds = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    one, other = (max(span.high for span in each) for each in (firsts, seconds))
    if _is_tens(firsts):
        return 1, "d66" if (one, other) == (60, 6) else ""
    written = " ".join(row.text for row in block.records[: len(head)])
    named = [int(each) for each in _SIDES.findall(written.replace("d66", "d6 d6"))]
    if len(named) > 1:
        one, other = max(one, named[-2]), max(other, named[-1])
    if min(span.low for span in seconds) == 0:
        return 10, ""
    step = 10 if other <= 10 else 100
    return step, "d66" if one == other == 6 else f"1d{one}*{step}+1d{other}"
