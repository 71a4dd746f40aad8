"""Lists whose rows open with their rolls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rules.engine.words import excerpt, some
from rules.importers.source import Line
from rules.importers.tables import draft, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.coverage import MOST_NAMED
from rules.importers.tables.draft import LeftOut
from rules.importers.tables.finding import stacked
from rules.importers.tables.finding.block import Block
from rules.importers.tables.markers import Item
from rules.importers.tables.sources import counts, numbering, wrapping

_AS = {"row": "A row", "rest": "The rest of the row above", "out": "Left out"}


def blocks(items: Sequence[Item], places: Sequence[int], reading: Reading) -> Iterator[Block]:
    """`places` are those of the items that open rows."""
    items, places = wrapping.with_rolls_on_top(items, places)
    rows = [items[n].whole for n in places]
    starts = stacked.chosen_starts(rows, numbering.restarts(items, places), reading)
    cuts = [title_start(items, places[at - 1], places[at]) for at in starts]
    openers = set(places)
    for start, end in pairwise([0, *cuts, len(items)]):
        own = {n - start for n in range(start, end) if n in openers}
        yield _Table(items[start:end], own, reading).block()


def title_start(items: Sequence[Item], last_row: int, next_row: int) -> int:
    """The lines between two tables are the end of the one, and then the title of the other."""
    n = last_row + 1
    # A roll that stands alone has its result on the next line.
    if not items[last_row].text and n < next_row:
        n += 1
    while n < next_row - 1 and not items[n].after_blank and not titles.split(items[n].whole).dice:
        if not wrapping.runs_on(items[n].whole) and not wrapping.is_unfinished(items[n - 1].whole):
            break
        n += 1
    is_rest = n < next_row and items[n].whole[0].islower() and not titles.split(items[n].whole).dice
    return n + 1 if is_rest and not items[n].after_blank else n


@dataclass
class _Table:
    items: Sequence[Item]
    openers: set[int]
    reading: Reading
    rows: list[list[Item]] = field(default_factory=list)
    doubted: dict[str, list[Item]] = field(default_factory=lambda: {each: [] for each in _AS})

    def block(self) -> Block:
        above = [item.line for item in self.items[: min(self.openers)]]
        self._gather(self._is_complete(above))
        empty = [row[0] for row in self.rows if not wrapping.text_of(row)]
        full = [row for row in self.rows if wrapping.text_of(row)]
        above, labelled = counts.without_labels(above)
        header = frozenset(line.number for line in above if not line.text)
        records, doubts = counts.records(full, labelled, self.reading)
        lost = [LeftOut(item.number, item.whole, "has no result") for item in empty]
        lost += [_left_out(item) for item in self.doubted["out"]]
        warnings = [*self._warnings(empty), *doubts]
        return Block(records, above, header, is_plain=True, warnings=warnings, left_out=lost)

    def _is_complete(self, above: Sequence[Line]) -> bool:
        """With a row for every total of the dice that are named, no other line can be one."""
        found = [span for n in sorted(self.openers) if (span := self.items[n].span)]
        totals = sum(span.high - span.low + 1 for span in found)
        return bool(draft.one_total_each(totals, titles.choose(above).dice))

    def _gather(self, is_complete: bool) -> None:
        margins = wrapping.headers_and_footers(self.items, self.openers)
        last, is_open = max(self.openers), False
        capitals = sum(self.items[n].text[:1].isupper() for n in self.openers)
        for n in range(min(self.openers), len(self.items)):
            item = self.items[n]
            if n in self.openers:
                is_odd = item.text[:1].islower() and capitals > len(self.openers) * 0.6
                guess, is_sure = "row", is_complete or item.is_sure or not is_odd
            elif n in margins and not self._is_last_hope(n):
                guess, is_sure = "out", n > last and not self._goes_on(n)
            else:
                guess, is_sure = self._guess(item, is_open, is_complete, n < last)
            taken = guess if is_sure or not self.rows else self._asked(item, guess)
            if taken == "row":
                self.rows.append([item])
            elif taken == "rest":
                self.rows[-1].append(item)
            is_open = taken != "out" or (is_open and n in margins)

    def _is_last_hope(self, n: int) -> bool:
        """A row with no result yet needs its last line, however like a running head that is."""
        is_last = n + 1 in self.openers or n + 1 == len(self.items)
        return is_last and not wrapping.text_of(self.rows[-1])

    def _goes_on(self, n: int) -> bool:
        return any(item.whole[0].islower() for item in self.items[n + 1 : n + 3])

    def _guess(self, item: Item, is_open: bool, is_complete: bool, among: bool) -> tuple[str, bool]:
        """What a line with no roll is, and whether that is beyond doubt."""
        row = self.rows[-1]
        is_starred = item.is_bulleted and any("*" in each[0].text for each in self.rows)
        is_footnote = not among and (is_starred or item.whole[0] in "*†‡")
        if not is_open or item.is_heading or is_footnote:
            return "out", not among
        if not wrapping.text_of(row) or item.whole[0].islower():
            return "rest", True
        if item.span and wrapping.runs_on(item.whole):
            return "rest", is_complete
        if wrapping.is_unfinished(row[-1].whole):
            return "rest", not item.span and not item.after_blank
        return ("out", not among) if item.after_blank else ("rest", False)

    def _asked(self, item: Item, guess: str) -> str:
        topic, taken = self.reading.of([item.whole]).key, guess
        if len(self.reading.questions) < 2 * MOST_NAMED:
            options = {value: label for value, label in _AS.items() if item.text or value != "row"}
            taken = self.reading.decide(topic, f"“{excerpt(item.whole, 30)}” is", options, guess)
        if taken == "out" or not self.reading.answer(topic):
            self.doubted[taken].append(item)
        return taken

    def _warnings(self, empty: Sequence[Item]) -> Iterator[str]:
        yield from draft.warn_of_lost_rows(
            [_quoted(item) for item in [*empty, *self.doubted["out"]]]
        )
        if joined := self.doubted["rest"]:
            yield f"Read as the rest of the row above: {some([*map(_quoted, joined)])}."
        if odd := self.doubted["row"]:
            yield f"Read as a row, but may be the rest of the last: {some([*map(_quoted, odd)])}."


def _quoted(item: Item) -> str:
    return f"line {item.number} (“{excerpt(item.whole)}”)"


def _left_out(item: Item) -> LeftOut:
    return LeftOut(item.number, excerpt(item.whole, 200), "is not part of a row")
