"""A plain grid, with a row on each record, as one table for each result column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from rules.engine.errors import Refusal
from rules.engine.library import links
from rules.engine.library.tables import MAX_TEXT
from rules.engine.words import excerpt
from rules.importers import languages
from rules.importers.source import Line, one_line
from rules.importers.spreadsheet import MONTH
from rules.importers.tables import draft, rolled_with, spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.draft import Entry, LeftOut, Sketch
from rules.importers.tables.finding import columns, headers
from rules.importers.tables.finding.columns import Record, Role, role
from rules.importers.tables.spans import Span

_DATE = re.compile(
    rf"\d\d?[-./ ]{{1,2}}{MONTH}(?:[- ]\d+)?|{MONTH}[-./ ]\d\d?|\d+([-./])\d+\1\d+", re.IGNORECASE
)

_Rows = list[tuple[Span, Record]]


class Grid:
    """One table's records. `headed` says that the first is a header, whatever its words."""

    def __init__(
        self,
        records: Sequence[Record],
        *,
        headed: bool = False,
        reading: Reading | None = None,
        dice: str = "",
    ) -> None:
        # The slack is for titles, headers and notes; the exact limit is held on the rows.
        if len(records) > 2 * draft.MAX_ROWS:
            raise Refusal(draft.TOO_MANY_ROWS)
        self.reading, self.dice = reading or Reading(), dice
        self.rolls, at, start, self.warnings = headers.find(records, headed, self.reading)
        self.above = records[: start if at is None else at]
        self.header = None if at is None else records[at]
        self.labels = list(self.header.cells) if self.header else []
        self.body = list(records[start:])
        self.roles = headers.roles(self.labels, self.body, self.rolls)
        self.high = None
        if self.rolls is not None:
            self.high = columns.high_column(self.header, self.body, self.rolls)

    @property
    def is_single_column(self) -> bool:
        return self.rolls is None and len(self._results()) == 1

    @property
    def own_name(self) -> str:
        """What the header calls a lone column of results, unless any table could be called so."""
        results = self._results()
        label = self._label(results[0]) if len(results) == 1 else ""
        return "" if results and results[0] in self.roles.values() and role(label) else label

    def sketches(self, above: Sequence[Line], fallback_name: str = "") -> Iterator[Sketch]:
        label = self._label(self.rolls)
        declared = titles.declared(label)
        title = titles.choose(above, verbatim=bool(declared))
        own = titles.split(self.own_name) if self.rolls is None else titles.Title(self.own_name)
        dice = self.dice or declared or titles.split(label).dice or title.dice or own.dice
        results = self._results()
        rows, left_out = self._rows(results, dice)
        if not declared:
            dice = rolled_with.as_printed(dice, [span for span, _ in rows])
            rows = _in_usual_dice(rows, [label, *(line.text for line in above)])
        lost = [f"line {each.line}" for each in left_out]
        used = [row for _, row in rows] + ([self.header] if self.header else [])
        shared = Sketch(
            name=title.name or own.name or fallback_name,
            dice=dice,
            warnings=self.warnings + draft.warn_of_lost_rows(lost),
            left_out=left_out,
            used={*title.lines, *(line for row in used for line in row.lines)},
        )
        if len(results) < 2:
            label = "".join(n for n in map(self._label, results) if not columns.is_any_result(n))
            yield replace(shared, label=label, entries=self._entries(rows, results))
        else:
            yield from self._by_column(shared, rows, results)

    def _by_column(self, shared: Sketch, rows: _Rows, results: list[int]) -> Iterator[Sketch]:
        """A table for each column, and one that gives them all."""
        options = ("Roll its columns", "Once, and read across", "Once for each column")
        is_across = self.reading.offer("across", *options)
        names = {n: self._label(n) or f"column {n + 1}" for n in results}
        ids = {n: f"{self.reading.key}-{n}" for n in results}
        for n in results:
            entries = self._entries(rows, [n])
            yield replace(shared, column=names[n], entries=entries, ids=[ids[n]], is_part=True)
        joined = self._entries(rows, results)
        if not is_across:
            text = self._together([(n, links.write(ids[n])) for n in results], results)
            whole = [Entry("The columns", Span(1, 1), text)]
            yield replace(shared, column="each column", dice="1d1", entries=whole, ids=[])
        elif all(len(entry.text) <= MAX_TEXT for entry in joined):
            yield replace(shared, column="all columns", entries=joined, ids=[])

    def _label(self, column: int | None) -> str:
        return self.labels[column] if column is not None and column < len(self.labels) else ""

    def _results(self) -> list[int]:
        """The columns that hold results. Cells past the usual width belong to the last of them."""
        widths = Counter(len(row.cells) for row in self.body if row.is_wide)
        usual = max(sorted(widths), key=widths.__getitem__, default=1)
        filled = {n for row in self.body for n, cell in enumerate(row.cells) if cell}
        free = sorted(filled - {self.rolls, self.high})
        taken = [*self._extras, self._weights]
        results = [n for n in free if n not in taken] or free[:1]
        return [n for n in results if n < max(usual, len(self.labels))] or results[:1]

    @property
    def _extras(self) -> list[int | None]:
        return [self.roles.get(each) for each in (Role.APPEARING, Role.SIGN, Role.NOTE)]

    @property
    def _weights(self) -> int | None:
        column = self.roles.get(Role.WEIGHT) if self.rolls is None else None
        are_whole = all(re.fullmatch(r"[1-9]\d{0,3} ?%?", row.cell(column)) for row in self.body)
        return column if are_whole else None

    def _rows(self, results: Sequence[int], dice: str) -> tuple[_Rows, list[LeftOut]]:
        rows, left_out = [], []
        taken = {self.rolls, self.high, self._weights, *self._extras, *results}
        for row in self.body:
            span = Span(0, 0) if self.rolls is None else self._span(row)
            whole = self._gather(row, taken, results) if span else row
            if span and any(map(whole.cell, results)):
                rows.append((span, whole))
            else:
                reason = "has no result" if span else "has no roll that can be read"
                left_out.append(LeftOut(row.lines[0], excerpt(one_line(row.text), 200), reason))
        if self.rolls is None:
            kept = [row for _, row in rows]
            rows = list(zip(self._numbering(kept, dice), kept, strict=True))
        return rows, left_out

    def _gather(self, row: Record, taken: set[int | None], results: Sequence[int]) -> Record:
        """Put back together a result that a stray separator cut in two."""
        extra = [cell for n, cell in enumerate(row.cells) if cell and n not in taken]
        if not extra or not results:
            return row
        parts = list(filter(None, [row.cell(results[-1]), *extra]))
        cells = [*row.cells, *[""] * results[-1]]
        cells[results[-1]] = ", ".join(parts)
        if len(parts) > 1 or len(results) > 1:
            line = row.lines[0]
            self.warnings.append(f"Line {line} has extra cells, which were added to its text.")
        return Record(row.lines, cells)

    def _span(self, row: Record) -> Span | None:
        low, high = row.cell(self.rolls), row.cell(self.high)
        if len(low) < 20 and _DATE.fullmatch(low):
            raise Refusal(
                f"Line {row.lines[0]}: “{low}” looks like a range that a spreadsheet turned into "
                "a date. Write ranges as “1 to 3”, or format that column as text."
            )
        return spans.parse(f"{low} to {high}" if high else low)

    def _numbering(self, rows: Sequence[Record], dice: str) -> list[Span]:
        if (column := self._weights) is None:
            return draft.numbering(len(rows), dice)
        self.warnings.append("The weights were read as how likely each row is.")
        weights = [int(row.cell(column).rstrip("%")) for row in rows]
        ends = zip(weights, accumulate(weights), strict=True)
        return [Span(high - weight + 1, high) for weight, high in ends]

    def _entries(self, rows: _Rows, results: Sequence[int]) -> list[Entry]:
        extras = [None if column in results else column for column in self._extras]
        entries = []
        for span, row in rows:
            if text := self._together([(n, row.cell(n)) for n in results if row.cell(n)], results):
                entries.append(Entry(f"Line {row.lines[0]}", span, text, *map(row.cell, extras)))
        return entries

    def _together(self, parts: Sequence[tuple[int, str]], results: Sequence[int]) -> str:
        if len(results) > 1 and all(self._label(n) and not role(self._label(n)) for n in results):
            return "; ".join(f"{excerpt(self._label(n))}: {cell}" for n, cell in parts)
        return " — ".join(cell for _, cell in parts)


def _in_usual_dice(rows: _Rows, heads: Sequence[str]) -> _Rows:
    """A bare "W6" is a die only in a table that is seen to be German."""
    texts = [row.text for _, row in rows]
    is_german = any(languages.with_d(text, counted_only=True) != text for text in texts)
    if is_german or any(languages.with_d(head) != head or "wurf" in head.lower() for head in heads):
        return [(s, Record(row.lines, [*map(languages.with_d, row.cells)])) for s, row in rows]
    return rows
