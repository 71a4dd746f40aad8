"""CSV, and its kin that are separated by tabs, semicolons or pipes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, dropwhile, islice, pairwise
from typing import Any

from rules.engine.errors import Refusal
from rules.engine.library.tables import MAX_TEXT
from rules.importers.source import Line
from rules.importers.spreadsheet import from_text
from rules.importers.tables import spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.draft import LeftOut, Sketch
from rules.importers.tables.finding import columns, sideways, tables, two_dice
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import Record
from rules.importers.tables.sources import wrapping

SEPARATORS = "\t;|,"
SAMPLE = 60

_EXCEL_HINT = re.compile(r'"?sep=([\t;|,])', re.IGNORECASE)
_LISTED_ROLLS = re.compile(r"([0-9]{1,3}(?:, ?[0-9]{1,3}){0,20})[.:)]? ")
_OUR_HEADER = re.compile(r'"?dice: [-+*\w]++"?([\t;,])', re.IGNORECASE)


def export_separator(lines: Sequence[Line]) -> str:
    """Our own exports are known by their header, whatever their cells may look like."""
    found = filter(None, (_OUR_HEADER.match(line.text) for line in lines[:2]))
    return next((match[1] for match in found), "")


def guess_separator(text: str) -> str:
    """The separator under which the text is most like a table, if any is.

    `csv.Sniffer` will not do: it is thrown by a title, and finds columns in any list with commas.
    """
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    scores = {each: _score(text, each) for each in SEPARATORS if each in text}
    best = max(scores, key=scores.__getitem__, default="")
    return best if best and any(scores[best]) and not _is_list(text, best) else ""


def read(text: str, separator: str, reading: Reading) -> Iterator[Sketch]:
    if _EXCEL_HINT.match(text):
        yield Sketch(left_out=[LeftOut(1, "", "only names the separator")])
        text = "\n" + text.partition("\n")[2]
    if records := _unwrapped(_split(text, separator), separator):
        yield from tables.find(Block(wrapping.rejoined(records)), reading)


def _is_list(text: str, separator: str) -> bool:
    """The comma of "2,1 Moth" parts two dice, and a tab after each roll is a book's layout."""
    lines = [line for line in text.split("\n", SAMPLE)[:SAMPLE] if line.strip()]
    if separator == "," and _has_listed_rolls(lines):
        return True
    if separator != "\t":
        return two_dice.are_pairs([two_dice.record(Line(1, line)).cell(0) for line in lines])
    rows = [line.split("\t") for line in lines]
    body = list(dropwhile(lambda cells: not spans.parse(cells[0]), rows))
    is_wrapped = any(len(cells) == 1 for cells in body) and '\t"' not in text
    return is_wrapped and all(len(cells) < 3 and all(cells) for cells in rows)


def _has_listed_rolls(lines: list[str]) -> bool:
    """As in "1, 2, 3 Rats", where the next line goes on from 4."""
    listed = [match[1].split(",") for match in map(_LISTED_ROLLS.match, lines) if match]
    steps = {int(b) - int(a) for a, b in pairwise(chain.from_iterable(listed))}
    return len(listed) > 1 and steps == {1} and any(each[1:] for each in listed)


def _score(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows have a roll, and how many have the usual number of cells."""
    sample: list[Record] = []
    with suppress(csv.Error):
        sample.extend(islice(_records(text, separator), SAMPLE))
    sample = [row for row in sample if len(row.cells) <= 2 * columns.MAX_COLUMNS]
    wide = [row for row in sample if row.is_wide]
    if two_dice.are_pairs([row.cell(0) for row in wide]):
        return len(wide), len(wide)
    if found := columns.find_rolls(sample):
        rolled = [row for row in wide if spans.parse(row.cell(found.column))]
        if len(rolled) * 2 >= len(sample) - sample.index(rolled[0]):
            return len(rolled), len(wide)
    if any(columns.is_header(row) or sideways.is_rolls(row) for row in wide[:3]) and len(wide) > 1:
        return 0, len(wide)
    # With no rolls and no known header, only regularity tells a grid from "Rats, giant".
    alike = max(Counter(len(row.cells) for row in wide).values(), default=0)
    is_prose = separator in ",;" and text.count(f"{separator} ") * 2 > text.count(separator)
    return 0, alike if alike > 1 and alike >= len(sample) - 1 and not is_prose else 0


def _split(text: str, separator: str) -> list[Record]:
    try:
        return list(_records(text, separator, strict=True))
    except csv.Error as error:
        # Text copied from a page is not quoted at all, and its quotation marks are its own.
        if separator in "\t|" and "limit" not in str(error):
            return _leniently(text, separator, quoting=csv.QUOTE_NONE)
        if "end of data" in str(error):
            raise Refusal(
                "A quotation mark is opened and never closed. The file may have been cut short."
            ) from None
        return _leniently(text, separator)


def _leniently(text: str, separator: str, **dialect: Any) -> list[Record]:
    try:
        return list(_records(text, separator, **dialect))
    except csv.Error:
        raise Refusal(f"A cell is far longer than a row’s {MAX_TEXT:,} characters.") from None


def _records(text: str, separator: str, **dialect: Any) -> Iterator[Record]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, **dialect)
    start = 1
    for cells in reader:
        cells = [from_text(cell.strip()) for cell in cells]
        if any(cells):
            yield columns.record(range(start, reader.line_num + 1), cells)
        start = reader.line_num + 1


def _is_title(text: str) -> bool:
    has_dice = text[0] in "dD" and titles.split(text).dice
    return bool(columns.role(text) or has_dice or wrapping.is_page_number(text))


def _unwrapped(records: list[Record], separator: str) -> list[Record]:
    """Text copied from a book has tabs, and breaks its long rows over several lines."""
    whole: list[Record] = []
    for row in records:
        last = whole[-1] if whole and separator == "\t" else None
        goes_on = wrapping.runs_on(row.text) or (last and wrapping.is_unfinished(last.cells[-1]))
        is_rest = len(row.cells) == 1 and goes_on and not _is_title(row.text)
        if last and is_rest and spans.parse(last.cell(0)) and len(last.cells[-1]) <= MAX_TEXT:
            cells = [*last.cells[:-1], wrapping.joined([last.cells[-1], row.text])]
            whole[-1] = Record(range(last.lines.start, row.lines.stop), cells)
        else:
            whole.append(row)
    return whole
