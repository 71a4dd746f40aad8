"""Lists with a result on each line or after each bullet, and no rolls."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.importers.source import Line
from rules.importers.tables import draft, markers, spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.finding import stacked
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import Record, Role, is_any_result, role
from rules.importers.tables.markers import Item
from rules.importers.tables.sources import wrapping

# Unmarked lines that are longer than this on average are paragraphs.
_PROSE = 150
_TITLE_LINES = 3


def blocks(section: Sequence[Item], must_be_marked: bool, reading: Reading) -> Iterator[Block]:
    all_ones = is_all_ones([item for item in section if item.span])
    marked = [n for n, item in enumerate(section) if item.is_bulleted or (all_ones and item.span)]
    start = marked[0] if marked else _title_length(section, reading)
    header = frozenset(item.number for item in section[:start] if is_any_result(item.whole))
    above = [item.line for item in section[:start] if item.number not in header]
    rows = _wrapped(section, marked, all_ones) or [_record([item]) for item in section[start:]]
    dice = titles.choose(above).dice
    is_prose = must_be_marked or sum(len(row.text) for row in rows) > _PROSE * len(rows)
    if len(rows) < 2 or (is_prose and not marked and not dice):
        return
    # The first of several lines may be a title.
    listed = section[start:][1:] if len(rows) > 2 else section[start:]
    warnings = []
    if not all_ones and all(item.span for item in listed) and not reading.answer("numbers"):
        warnings.append("The numbers do not run in order, so they were read as text.")
    starts = stacked.chosen_starts([row.text for row in rows], [], reading)
    for first, end in pairwise([0, *starts, len(rows)]):
        part = rows[first:end]
        options = (f"“{part[0].text[:30]}” is", "The next table’s title", "A row")
        if first and part[1:] and reading.either(f"title{first}", *options, False):
            above, part = [part[0].line], part[1:]
        numbers = map(spans.written, draft.numbering(len(part), titles.choose(above).dice))
        records = [Record(row.lines, [n, row.text]) for n, row in zip(numbers, part, strict=True)]
        yield Block(records, above, header, is_plain=True, warnings=warnings)


def in_a_line(item: Item) -> Block | None:
    """ "Hair (d4): red, black, grey, none" has a result for each total of its dice."""
    title, _, rest = item.whole.partition(": ")
    results = re.split("; " if "; " in rest else ", (?:or )?", rest.removesuffix("."))
    totals = draft.one_total_each(len(results), titles.split(title).dice)
    if len(totals) < 3 or item.span or any(markers.within(results[0])):
        return None
    records = [
        Record.of(item.line, [str(n), text]) for n, text in zip(totals, results, strict=True)
    ]
    return Block(records, [Line(item.number, title)], is_plain=True)


def is_all_ones(marked: Sequence[Item]) -> bool:
    """Markdown numbers a list by itself, so people write "1." on every line."""
    return len(marked) > 1 and all(item.whole.startswith("1. ") for item in marked)


def has_dice(item: Item) -> bool:
    return not item.is_bulleted and bool(titles.split(item.whole).dice)


def _wrapped(section: Sequence[Item], marked: list[int], all_ones: bool) -> list[Record]:
    rows = []
    for start, end in pairwise([*marked, len(section)]):
        head = section[start]
        row = [head._replace(whole=(all_ones and head.text) or head.whole)]
        for item in section[start + 1 : end]:
            is_rest = item.whole[0].islower() or wrapping.is_unfinished(row[-1].whole)
            if item.after_blank or not is_rest:
                break
            row.append(item)
        rows.append(_record(row))
    return rows


def _record(row: Sequence[Item]) -> Record:
    text = _unquoted(wrapping.joined([item.whole for item in row]))
    return Record(range(row[0].number, row[-1].number + 1), [text])


def _title_length(section: Sequence[Item], reading: Reading) -> int:
    guess = _guess_title_length(section)
    if guess > 1 or len(section) < 3 or section[0].is_heading:
        return guess
    return int(
        reading.either("title", f"“{section[0].whole[:30]}” is", "The title", "A row", guess)
    )


def _guess_title_length(section: Sequence[Item]) -> int:
    """How many lines are above the rows, where nothing marks the rows."""
    for index, item in reversed(list(enumerate(section[:_TITLE_LINES]))):
        if item.is_heading or is_any_result(item.whole) or _names_its_dice(section, index):
            return index + 1
    first, *rest = section
    if first.whole.endswith(":") or role(first.whole) is Role.RESULT:
        return 1
    blanks = [index for index, item in enumerate(section) if index and item.after_blank]
    is_set_apart = blanks and max(blanks[0], len(blanks)) * 2 <= len(rest)
    return blanks[0] if is_set_apart and blanks[0] <= _TITLE_LINES else 0


def _names_its_dice(section: Sequence[Item], index: int) -> bool:
    """Tell the title "d4 Smells" from the row "d4 rats"."""
    item, below = section[index], section[index + 1 :]
    title = titles.split(item.whole)
    if not title.dice:
        return False
    fits = bool(draft.one_total_each(len(below), title.dice))
    is_alone = not any(map(has_dice, below))
    if index:
        return fits and (item.after_blank or not title.name or not item.whole[0].isdigit())
    return fits or (is_alone and (not title.name or not item.whole[0].isdigit()))


def _unquoted(text: str) -> str:
    """A spreadsheet with one column is saved as a plain list, with quotes around any comma."""
    is_quoted = re.fullmatch(r'"(?>(?:[^"]|"")*)"', text) and ("," in text or '""' in text[1:-1])
    return text[1:-1].replace('""', '"').strip() if is_quoted else text
