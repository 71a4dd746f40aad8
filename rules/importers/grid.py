"""Rows of cells, from a spreadsheet or a Markdown table, as one table for each result column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers import columns, draft, spans, titles
from rules.importers.columns import MAX_COLUMNS, Record, Role, role
from rules.importers.draft import Entry, LeftOut, Sketch
from rules.importers.source import Line, one_line
from rules.importers.spans import Span

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = re.compile(
    rf"\d\d?[-./ ]{{1,2}}{_MONTH}(?:[- ]\d+)?|{_MONTH}[-./ ]\d\d?|\d+([-./])\d+\1\d+", re.IGNORECASE
)


class Grid:
    """One table's records. `headed` says that the first is a header, whatever its words."""

    def __init__(self, records: Sequence[Record], *, headed: bool = False) -> None:
        # The slack is for titles, headers and notes; the exact limit is held on the rows.
        if len(records) > 2 * draft.MAX_ROWS:
            raise Refusal(draft.TOO_MANY_ROWS)
        if max(len(row.cells) for row in records) > MAX_COLUMNS:
            raise Refusal(f"A table can have {MAX_COLUMNS} columns at most, and this has more.")
        self.warnings: list[str] = []
        self.rolls: int | None = None
        if found := columns.find_rolls(records):
            self.rolls, at = found
            first_wide = next(n for n, row in enumerate(records) if row.is_wide)
            start = first_wide if at is None else at + 1
        else:
            at = 0 if headed else self._guess_header(records)
            start = 0 if at is None else at + 1
        self.above = records[: start if at is None else at]
        self.header = None if at is None else records[at]
        self.labels = list(self.header.cells) if self.header else []
        self.body = list(records[start:])
        self._unfold()
        self.roles = {role(label): n for n, label in enumerate(self.labels) if n != self.rolls}
        self.high = None
        if self.rolls is not None:
            self.high = columns.high_column(self.header, self.body, self.rolls)

    @property
    def is_single_column(self) -> bool:
        return self.rolls is None and len(self._results()) == 1

    def sketches(self, above: Sequence[Line], fallback_name: str = "") -> Iterator[Sketch]:
        label = self._label(self.rolls)
        declared = titles.declared(label)
        title = titles.choose(above, verbatim=bool(declared))
        dice = declared or titles.split(label).dice or title.dice
        results = self._results()
        rows, left_out = self._rows(results, dice)
        lost = [f"line {each.line}" for each in left_out]
        used = [row for _, row in rows] + ([self.header] if self.header else [])
        shared = Sketch(
            name=title.name or fallback_name,
            dice=dice,
            warnings=self.warnings + draft.warn_of_lost_rows(lost),
            left_out=left_out,
            used={*title.lines, *(line for row in used for line in row.lines)},
        )
        if len(results) < 2:
            own = self._label(results[0]) if results else ""
            name = title.name or (own if role(own) is None else "") or fallback_name or own
            yield replace(shared, name=name, entries=self._entries(rows, results))
            return
        for column in results:
            name = self._label(column) or f"column {column + 1}"
            yield replace(shared, column=name, entries=self._entries(rows, [column]))
        joined = self._entries(rows, results)
        if all(len(entry.text) <= draft.MAX_TEXT for entry in joined):
            yield replace(shared, column="all columns", entries=joined)

    def _label(self, column: int | None) -> str:
        return self.labels[column] if column is not None and column < len(self.labels) else ""

    def _guess_header(self, records: Sequence[Record]) -> int | None:
        first = next((n for n, row in enumerate(records) if row.is_wide), None)
        worded = (n for n, row in enumerate(records[:10]) if columns.is_header(row))
        found = next((n for n in worded if first is None or records[n].is_wide), None)
        if found is None and first is not None:
            self.warnings.append(f"Line {records[first].lines[0]} was taken for the header.")
        return first if found is None else found

    def _unfold(self) -> None:
        """Books save space by printing a table's halves side by side, under the same headers."""
        if self.rolls != 0 or not self._label(0) or self.labels[0] not in self.labels[1:]:
            return
        width = self.labels.index(self.labels[0], 1)
        if self.labels == self.labels[:width] * (len(self.labels) // width):
            halves = (
                columns.record(row.lines, row.cells[start : start + width])
                for start in range(0, MAX_COLUMNS, width)
                for row in self.body
            )
            self.body, self.labels = [row for row in halves if row.cells], self.labels[:width]

    def _results(self) -> list[int]:
        """The columns that hold results. Cells past the usual width belong to the last of them."""
        widths = Counter(len(row.cells) for row in self.body if row.is_wide)
        usual = max(sorted(widths), key=widths.__getitem__, default=1)
        filled = {n for row in self.body for n, cell in enumerate(row.cells) if cell}
        free = sorted(filled - {self.rolls, self.high})
        taken = [self.roles.get(each) for each in (Role.APPEARING, Role.SIGN)] + [self._weights]
        results = [n for n in free if n not in taken] or free[:1]
        return [n for n in results if n < max(usual, len(self.labels))] or results[:1]

    @property
    def _weights(self) -> int | None:
        column = self.roles.get(Role.WEIGHT) if self.rolls is None else None
        are_whole = all(re.fullmatch(r"[1-9]\d{0,3}", row.cell(column)) for row in self.body)
        return column if are_whole else None

    def _rows(
        self, results: Sequence[int], dice: str
    ) -> tuple[list[tuple[Span, Record]], list[LeftOut]]:
        rows, left_out = [], []
        taken = {self.rolls, self.high, self._weights, *results}
        taken |= {self.roles.get(Role.APPEARING), self.roles.get(Role.SIGN)}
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
        cells = [*row.cells, *[""] * results[-1]]
        cells[results[-1]] = ", ".join(filter(None, [row.cell(results[-1]), *extra]))
        self.warnings.append(f"Line {row.lines[0]} has extra cells, which were added to its text.")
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
        weights = [int(row.cell(column)) for row in rows]
        ends = zip(weights, accumulate(weights), strict=True)
        return [Span(high - weight + 1, high) for weight, high in ends]

    def _entries(self, rows: Sequence[tuple[Span, Record]], results: Sequence[int]) -> list[Entry]:
        extras = [self.roles.get(each) for each in (Role.APPEARING, Role.SIGN)]
        appearing, sign = (None if column in results else column for column in extras)
        labelled = len(results) > 1 and all(
            self._label(n) and not role(self._label(n)) for n in results
        )
        entries = []
        for span, row in rows:
            parts = [(self._label(n), row.cell(n)) for n in results if row.cell(n)]
            if labelled:
                text = "; ".join(f"{excerpt(label)}: {cell}" for label, cell in parts)
            else:
                text = " — ".join(cell for _, cell in parts)
            if text:
                where = f"Line {row.lines[0]}"
                entries.append(Entry(where, span, text, row.cell(appearing), row.cell(sign)))
        return entries
