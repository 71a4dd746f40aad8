"""The number appearing in a numbered list, where it was a column until the text was copied."""

import re
from collections.abc import Sequence

from rules.importers import languages
from rules.importers.source import Line
from rules.importers.tables import spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.finding.columns import Record, Role, is_any_result, role
from rules.importers.tables.markers import Item
from rules.importers.tables.sources import wrapping

_COUNT = r"(?P<count>\d{0,3}d\d{1,3}(?: ?[-+x×*] ?\d{1,3})?|\d{1,3}(?:[-–]\d{1,3})?|[-–—])"
_ROLL_THEN_COUNT = [Role.ROLL, Role.APPEARING]
_PLACES = {
    "first": re.compile(rf"{_COUNT} (?P<text>\S.*)", re.IGNORECASE),
    "last": re.compile(rf"(?P<text>.*\S) {_COUNT}", re.IGNORECASE),
}


def without_labels(above: list[Line]) -> tuple[list[Line], str]:
    """The line over the rows may be a header, as "d4 Monster No." is. Where has it a count?"""
    words, place = _without_count(above[-1].text.split() if above else [])
    is_generic = bool(words) and all(role(word) for word in words)
    if is_generic and (above[1:] or is_any_result(words[-1])):
        words = [word for word in words if titles.split(word).dice]
    elif place and words[0].lower() == "roll":
        words = words[1:]
    return [*above[:-1], *(Line(line.number, " ".join(words)) for line in above[-1:])], place


def records(
    rows: Sequence[Sequence[Item]], labelled: str, reading: Reading
) -> tuple[list[Record], list[str]]:
    """Each row as its roll, its result and its count; and warnings."""
    cells = [[wrapping.text_of(row), ""] for row in rows]
    counted = [_counted(row, _PLACES[labelled or "last"]) for row in rows]
    found, doubts = [each for each in counted if each], []
    is_likely = len(found) == len(rows) > 2 and any(re.match(r"\d+[dD]", n) for _, n in found)
    if len(found) * 2 > len(rows):
        label = f"The number that {'opens' if labelled == 'first' else 'ends'} a row is"
        options = (label, "The number appearing", "Part of its text")
        if reading.either("count", *options, labelled or is_likely):
            cells = [new or old for new, old in zip(counted, cells, strict=True)]
            if not labelled and not reading.answer("count"):
                doubts.append("The number that ends each row was read as the number appearing.")
    return [
        Record(range(row[0].number, row[-1].number + 1), [spans.written(row[0].span), *each])
        for row, each in zip(rows, cells, strict=True)
        if row[0].span
    ], doubts


def _without_count(words: list[str]) -> tuple[list[str], str]:
    for size in (3, 2, 1):
        if len(words) > size and role(" ".join(words[-size:])) is Role.APPEARING:
            return words[:-size], "last"
        label, rest = " ".join(words[1 : size + 1]), words[size + 1 :]
        # "d6 Number of Guards" is a title.
        if rest and rest[0][0].isupper() and [role(words[0]), role(label)] == _ROLL_THEN_COUNT:
            return [words[0], *rest], "first"
    return words, ""


def _counted(row: Sequence[Item], pattern: re.Pattern[str]) -> list[str]:
    """A row's text and count. Where the text wrapped, a count may end its first line."""
    if match := pattern.fullmatch(languages.with_d(wrapping.text_of(row), counted_only=True)):
        return [match["text"], match["count"]]
    if match := pattern.fullmatch(row[0].text):
        return [wrapping.joined([match["text"], *(item.whole for item in row[1:])]), match["count"]]
    return []
