"""The rolls that a row covers, as people write them: `3`, `01–40`, `4 or less`, `10+`, `98-00`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

T = TypeVar("T")

DASH = "[-‐‑‒–—−]"
_NUMBER = r"[-−]?\d{1,12}"
PATTERN = (
    rf"(?:(?P<low>{_NUMBER})(?: ?(?:{DASH}{{1,2}}?|to|\.\.\.?|…|~) ?)(?P<high>{_NUMBER})"
    r"|(?P<series>\d{1,6}(?:(?:,| or) \d{1,6}|[,/]\d{1,2}){1,9})"
    rf"|(?P<at_most>{_NUMBER}) (?:or|and) (?:less|lower|fewer|under|below)"
    rf"|(?P<at_least>{_NUMBER})(?: ?\+| (?:or|and) (?:more|higher|greater|over|above|up))"
    rf"|(?P<sign><=?|>=?|≤|≥) ?(?P<bound>{_NUMBER})"
    rf"|(?P<only>{_NUMBER}))"
)
_CELL = re.compile(rf"{PATTERN}(?:\.0+|[.):])?|(?P<falling>\d{{1,6}}){DASH}", re.IGNORECASE)


class Span(NamedTuple):
    """An open end runs as far as the table's dice do."""

    low: int
    high: int
    open_below: bool = False
    open_above: bool = False
    # For a lone "0" or "00": the top of the die that it may stand for.
    top: int = 0


def parse(cell: str) -> Span | None:
    """The span that is all of a cell."""
    if len(cell) > 60:
        return None
    match = _CELL.fullmatch(" ".join(unicodedata.normalize("NFKC", cell).split()))
    if match and match["falling"]:
        return Span(int(match["falling"]), int(match["falling"]), open_below=True)
    return of(match) if match else None


def of(match: re.Match[str]) -> Span | None:
    """The span in a match of `PATTERN`."""
    if match["low"]:
        low, high = _int(match["low"]), _int(match["high"])
        return Span(low, _top(match["high"]) or high) if low > 0 else Span(low, high)
    if match["series"]:
        numbers = [int(each) for each in re.findall(r"\d+", match["series"])]
        is_run = all(after == before + 1 for before, after in pairwise(numbers))
        return Span(numbers[0], numbers[-1]) if is_run else None
    if match["only"]:
        return Span(_int(match["only"]), _int(match["only"]), top=_top(match["only"]))
    bound = _int(match["at_most"] or match["at_least"] or match["bound"])
    bound += {"<": -1, ">": 1}.get(match["sign"], 0)
    below = bool(match["at_most"]) or match["sign"] in ("<", "<=", "≤")
    return Span(bound, bound, open_below=below, open_above=not below)


def with_tops(spans: Sequence[Span]) -> Iterator[Span]:
    """A "0" after 9 is 10, and a "00" is 100 unless the table opens with it."""
    for before, span in pairwise([None, *spans]):
        assert span
        is_top = before and (span.top > 10 or (span.top and 0 < before.low <= before.high == 9))
        yield Span(span.top, span.top) if is_top else span


def runs_on(spans: Sequence[Span]) -> bool:
    """Whether these look like a table's numbering: mostly, each starts where another ends."""
    steps = [after.low == before.high + 1 for before, after in pairwise(sorted(spans))]
    return sum(steps) * 2 >= len(steps) > 0


def split_at_restarts(items: Sequence[T], spans: Sequence[Span | None]) -> Iterator[Sequence[T]]:
    """Tell stacked tables apart: after a title, the numbering starts over."""
    start, last = 0, -1
    first: Span | None = None
    for index, span in enumerate(spans):
        if span is None:
            continue
        before = spans[last] if first else None
        went_back = first and before and span.low < before.low and span.low <= max(first.low, 3)
        if went_back and index > last + 1 and not span.top:
            yield items[start : last + 1]
            start, first = last + 1, None
        first, last = first or span, index
    yield items[start:]


def _int(number: str) -> int:
    return int(number.replace("−", "-"))


def _top(number: str) -> int:
    return 10 ** len(number) if number in ("0", "00", "000") else 0
