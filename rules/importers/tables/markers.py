"""What opens the lines of a list: a bullet, a number, a range, or nothing."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.importers import markup
from rules.importers.source import Line
from rules.importers.tables import spans, titles
from rules.importers.tables.spans import DASH, Span

BULLET = re.compile(r"(?:[-*+–—] |[•◦▪‣·] ?)(?:\[[ xX]\] )?")

_NUMBERED = re.compile(
    rf"[(\[]?{spans.PATTERN}"
    rf"(?:(?P<mark>\.?[.:)\]=](?: |$|(?=[^\W\d]))|[,;|]++$| ?(?P<dash>{DASH}|[:=|]) )"
    rf"| |$|{DASH}(?=[^\W\d])|(?=(?-i:[A-Z][a-z])))",
    re.IGNORECASE,
)
_SPACED_DASH = re.compile(rf"(\d+) (?:{DASH} |(?=(?P<article>a) \d))")
_INNER_START = re.compile(r"(?:^|(?<=[\s,;|]))(?=[(\[]?\d)")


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
    # What sets the number off: ".", ")", a dash, a tab or nothing.
    style: str = ""

    @property
    def line(self) -> Line:
        return Line(self.number, self.whole)

    @property
    def is_heading(self) -> bool:
        return bool(titles.HEADING.match(self.whole))


class Marker(NamedTuple):
    """A number somewhere in a line."""

    start: int
    span: Span
    style: str
    # How like the start of a result its next letter is: 1 for a capital, -1 for lower case.
    case: int


def read(lines: Sequence[Line]) -> list[Item]:
    befores = [0, *(line.number for line in lines)]
    items = [_item(line, before) for line, before in zip(lines, befores, strict=False)]
    items = list(_without_nested(items, lines))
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
    whole = markup.from_markdown(text[bullet.end() :] if bullet else text, keep_links=True)
    item = marked(Item(line.number, whole, line.number > before + 1 > 1, bool(bullet)))
    is_tabbed = item.span and not item.style and re.match(r"\s*+[-–\d]++\t", line.text)
    return item._replace(is_sure=True, style="\t") if is_tabbed else item


def _without_nested(items: Sequence[Item], lines: Sequence[Line]) -> Iterator[Item]:
    """A list that is indented under a row, and counts from 1 again, is part of that row."""
    margin, is_nested = None, False
    for item, line in zip(items, lines, strict=True):
        indent = len(line.text.expandtabs()) - len(line.text.expandtabs().lstrip())
        is_deeper = margin is not None and indent > margin + 1
        is_nested = is_deeper and (is_nested or bool(item.span and item.span.low == 1))
        if not is_nested:
            margin = indent if item.span else None
        yield item._replace(span=None, text="", is_sure=False, style="") if is_nested else item


def marked(item: Item) -> Item:
    """The item with whatever number opens it."""
    match = _NUMBERED.match(item.whole)
    if not match or not (span := spans.of(match)):
        return item._replace(span=None, text="", is_sure=False, style="")
    return item._replace(
        span=span,
        text=item.whole[match.end() :].strip(),
        is_sure=bool(match["mark"] or not match["only"]),
        has_dash=bool(match["dash"]),
        style=_style(match),
    )


def within(text: str) -> Iterator[Marker]:
    """Everything in a line that could be a row's number."""
    end = 0
    for start in (each.start() for each in _INNER_START.finditer(text)):
        match = _NUMBERED.match(text, start) if start >= end else None
        # In "Room 4, 5: Mist" the comma ends a row.
        if (
            match
            and match["series"]
            and "," in match[0]
            and text[max(start - 2, 0) : max(start - 1, 0)].isalpha()
        ):
            continue
        if match and (span := spans.of(match)):
            end = match.end()
            letter = text[end : end + 1]
            yield Marker(start, span, _style(match), letter.isupper() - letter.islower())


def _style(match: re.Match[str]) -> str:
    is_hyphened = not match["mark"] and re.fullmatch(DASH, match[0][-1])
    return "-" if is_hyphened else re.sub(DASH, "–", (match["mark"] or "").strip())


def _settle_dash(item: Item, following: Span | None, dashed: bool) -> Item:
    """ "2 – 3 bandits" is row 2 if row 3 follows, or if the other rows have a dash there.

    Likewise "2 a 10-foot pole", which in Spanish would be a range.
    """
    match = _SPACED_DASH.match(item.whole)
    if not (match and item.span and item.text) or item.has_dash or item.span.low != int(match[1]):
        return item
    low, high = item.span.low, item.span.high
    if match["article"]:
        dashed = item.text[:1].islower() or item.style == "-"
    is_single = following.low == low + 1 if following and following.low > low else dashed
    if is_single or high <= low:
        style = "" if match["article"] else "–"
        return item._replace(span=Span(low, low), text=item.whole[match.end() :], style=style)
    return item
