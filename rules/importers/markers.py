"""What opens the lines of a list: a bullet, a number, a range, or nothing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.importers import markup, spans, titles
from rules.importers.source import Line
from rules.importers.spans import DASH, Span

BULLET = re.compile(r"(?:[-*+–—] |[•◦▪‣·] ?)(?:\[[ xX]\] )?")

_NUMBERED = re.compile(
    rf"[(\[]?{spans.PATTERN}"
    rf"(?:(?P<mark>\.?[.:)\]](?: |$|(?=[^\W\d]))|[,;|]++$| ?(?P<dash>{DASH}|[:=|]) )"
    rf"| |$|{DASH}(?=[^\W\d]))",
    re.IGNORECASE,
)
_SPACED_DASH = re.compile(rf"(\d+) {DASH} ")


class Item(NamedTuple):
    """A line of a list. `whole` is its plain text, and `text` what follows its span."""

    number: int
    whole: str
    after_blank: bool
    is_bulleted: bool = False
    span: Span | None = None
    text: str = ""
    # "3. Bandits" and "3-4 Bandits" are surely numbered, but "3 bandits" may be a row's text.
    is_sure: bool = False
    has_dash: bool = False

    @property
    def line(self) -> Line:
        return Line(self.number, self.whole)

    @property
    def is_heading(self) -> bool:
        return bool(titles.HEADING.match(self.whole))


def read(lines: Sequence[Line]) -> list[Item]:
    befores = [0, *(line.number for line in lines)]
    items = [_item(line, before) for line, before in zip(lines, befores, strict=False)]
    dashed = sum(item.has_dash for item in items) * 3 > len(items)
    following = None
    for index in reversed(range(len(items))):
        if items[index].span:
            items[index] = _settle_dash(items[index], following, dashed)
            following = items[index].span
    return items


def _item(line: Line, before: int) -> Item:
    text = " ".join(line.text.split())
    bullet = BULLET.match(text)
    whole = markup.from_markdown(text[bullet.end() :] if bullet else text)
    item = Item(line.number, whole, line.number > before + 1 > 1, bool(bullet))
    match = _NUMBERED.match(whole)
    if not match or not (span := spans.of(match)):
        return item
    is_sure = bool(match["mark"] or not match["only"] or re.match(r"\s*\d+\t", line.text))
    rest = whole[match.end() :].strip()
    return item._replace(span=span, text=rest, is_sure=is_sure, has_dash=bool(match["dash"]))


def _settle_dash(item: Item, following: Span | None, dashed: bool) -> Item:
    """ "2 – 3 bandits" is row 2 if row 3 follows, or if the other rows have a dash there."""
    match = _SPACED_DASH.match(item.whole)
    if not match or not item.span or item.has_dash or item.span.low != int(match[1]):
        return item
    low, high = item.span.low, item.span.high
    is_single = following.low == low + 1 if following and following.low > low else dashed
    if is_single or high <= low:
        return item._replace(span=Span(low, low), text=item.whole[match.end() :])
    return item
