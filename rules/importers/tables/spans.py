"""The rolls that a row covers, as people write them: `3`, `01–40`, `4 or less`, `10+`, `98-00`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from rules.importers.languages import FROM, LESS, MORE, OR, TO, UP_FROM, UP_TO
from rules.importers.tables.coverage import label

T = TypeVar("T")

DASH = "[-‐‑‒–—−]"
_NUMBER = r"[-−]?\d{1,12}"
PATTERN = (
    rf"(?:(?:(?:{FROM}) )?(?P<low>{_NUMBER}) ?(?:{DASH}{{1,2}}?|{TO}|\.\.\.?|…|~|÷) ?"
    rf"(?P<high>{_NUMBER})"
    rf"|(?P<series>\d{{1,6}}(?:(?:,| (?:{OR}|&|/)) \d{{1,6}}|[,/&]\d{{1,2}}){{1,9}})"
    rf"|(?P<at_most>{_NUMBER}) (?:{OR}) (?:{LESS})"
    rf"|(?P<at_least>{_NUMBER})(?: ?\+| (?:{OR}) (?:{MORE}))"
    rf"|(?P<sign><=?|>=?|≤|≥|{UP_TO}|{UP_FROM}) ?(?P<bound>{_NUMBER})"
    rf"|(?P<only>{_NUMBER}))"
)
_CELL = re.compile(
    rf"{PATTERN}(?:\.0+|[.):]|(?(low) ?%))?|(?P<falling>\d{{1,6}}){DASH}", re.IGNORECASE
)
_FACES = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")


class Span(NamedTuple):
    """An open end runs as far as the table's dice do."""

    low: int
    high: int
    open_below: bool = False
    open_above: bool = False
    # For a lone "0" or "00": the top of the die that it may stand for.
    top: int = 0


@lru_cache(maxsize=4096)
def parse(cell: str) -> Span | None:
    """The span that is all of a cell."""
    if len(cell) > 60:
        return None
    match = _CELL.fullmatch(" ".join(digits(cell).lower().split()))
    if match and match["falling"]:
        return Span(int(match["falling"]), int(match["falling"]), open_below=True)
    return of(match) if match else None


def digits(text: str) -> str:
    """With plain digits for "⚂" and "③"."""
    return unicodedata.normalize("NFKC", text).translate(_FACES)


def of(match: re.Match[str]) -> Span | None:
    """The span in a match of `PATTERN`."""
    if match["low"]:
        low, high = _int(match["low"]), _int(match["high"])
        return Span(low, _top(match["high"]) or high) if low > 0 else Span(low, high)
    if match["series"]:
        numbers = [int(each) for each in re.findall(r"\d+", match["series"])]
        is_whole = all(after == before + 1 for before, after in pairwise(numbers))
        return Span(numbers[0], numbers[-1]) if is_whole else None
    if match["only"]:
        return Span(_int(match["only"]), _int(match["only"]), top=_top(match["only"]))
    bound = _int(match["at_most"] or match["at_least"] or match["bound"])
    bound += {"<": -1, ">": 1}.get(match["sign"], 0)
    below = bool(match["at_most"] or re.fullmatch(f"(?i)<=?|≤|{UP_TO}", match["sign"] or ""))
    return Span(bound, bound, open_below=below, open_above=not below)


def written(span: Span) -> str:
    """What `parse` reads back as the same."""
    if span.open_below or span.open_above:
        return f"{span.low} or {'less' if span.open_below else 'more'}"
    return str(span.top)[1:] if span.top else label(span.low, span.high)


def with_tops(spans: Sequence[Span]) -> Iterator[Span]:
    """A "0" after 9 is 10, and a "00" is 100 unless the table opens with it."""
    for before, span in pairwise([None, *spans]):
        assert span
        is_top = before and (span.top > 10 or (span.top and 0 < before.low <= before.high == 9))
        yield Span(span.top, span.top) if is_top else span


def follows(before: Span, after: Span) -> bool:
    """Whether one starts where the other ends. On a d66, 21 follows 16."""
    is_next_ten = 10 < before.high < 80 and before.high % 10 == 6 and after.low == before.high + 5
    return before.high + 1 in (after.low, after.top or None) or is_next_ten


def is_run(spans: Sequence[Span | None]) -> bool:
    """Whether there are two or more, each of which follows the last."""
    return len(spans) > 1 and all(a and b and follows(a, b) for a, b in pairwise(spans))


def runs_on(spans: Sequence[Span]) -> bool:
    """Whether these look like a table's numbering: mostly, each starts where another ends."""
    steps = [follows(before, after) for before, after in pairwise(sorted(spans))]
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
