"""Foundry VTT's RollTable JSON. Versions differ in their fields, so we go by what is there."""

from collections.abc import Iterator
from typing import Any

from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers import draft, json_file, markup, spans
from rules.importers.draft import Entry, LeftOut, Sketch
from rules.importers.json_file import list_of, text_of, whole_number
from rules.importers.source import one_line
from rules.importers.spans import Span


def read(text: str) -> Iterator[Sketch]:
    found = [each for document in json_file.documents(text) for each in _unpacked(document)]
    if not any(map(json_file.is_table, found)):
        if any(map(json_file.is_character, found)):
            raise Refusal(
                "This is a Kettlewright character, not a table. Import it as a character."
            )
        raise Refusal("This JSON holds no table: a Foundry RollTable has a list of “results”.")
    if len(found) > draft.MAX_TABLES:
        raise Refusal(f"A file can hold {draft.MAX_TABLES} tables at most. Split it up.")
    for number, each in enumerate(found, 1):
        name = one_line(text_of(each.get("name"))) if isinstance(each, dict) else ""
        sketch = _table(each, name) if json_file.is_table(each) else Sketch()
        if not sketch.entries:
            sketch.left_out.insert(0, LeftOut(0, excerpt(name), f"entry {number} has no rows"))
        yield sketch


def _unpacked(document: Any) -> list[Any]:
    """An adventure or a compendium keeps its tables in a list."""
    if isinstance(document, dict) and not json_file.is_table(document):
        for members in map(list_of, document.values()):
            if any(map(json_file.is_table, members)):
                return members
    return [document]


def _table(table: dict[str, Any], name: str) -> Sketch:
    if len(table["results"]) > draft.MAX_ROWS:
        raise Refusal(draft.TOO_MANY_ROWS)
    results = [each if isinstance(each, dict) else {} for each in table["results"]]
    formula = one_line(text_of(table.get("formula")))
    # In Foundry a d66 has 66 sides.
    sketch = Sketch(name, dice="1d66" if formula.lower() == "d66" else formula)
    covered = [_span(result.get("range")) for result in results]
    if not any(covered):
        covered = list(_by_weight(results))
        sketch.warnings.append("The results have no ranges, so their weights were used.")
    lost = []
    for number, (result, span) in enumerate(zip(results, covered, strict=True), 1):
        text = _text(result)
        if span and text:
            sketch.entries.append(Entry(f"Result {number}", span, text))
        else:
            lost.append(f"result {number}")
            reason = f"result {number} has no {'range' if text else 'text'}"
            sketch.left_out.append(LeftOut(0, excerpt(text, 200), reason))
    sketch.warnings += draft.warn_of_lost_rows(lost)
    if description := _plain(table.get("description")):
        sketch.left_out.append(LeftOut(0, excerpt(description, 200), "the table’s description"))
    return sketch


def _span(written: Any) -> Span | None:
    if not isinstance(written, list):
        return spans.parse(text_of(written))
    ends = [end for end in map(whole_number, written) if end is not None]
    return Span(ends[0], ends[-1]) if len(ends) == len(written) in (1, 2) else None


def _by_weight(results: list[dict[str, Any]]) -> Iterator[Span]:
    high = 0
    for result in results:
        low, high = high + 1, high + max(1, whole_number(result.get("weight")) or 1)
        yield Span(low, high)


def _text(result: dict[str, Any]) -> str:
    """Up to version 12 it is in `text`; from 13 in `name`, `description` or both."""
    name = one_line(markup.from_foundry(text_of(result.get("name"))))
    first = name or _plain(result.get("text"))
    rest = _plain(result.get("description")) or _plain(result.get("text"))
    if rest == first or rest.startswith((f"{first} ", f"{first}:", f"{first}.")):
        return rest
    return ": ".join(filter(None, (first, rest)))


def _plain(value: Any) -> str:
    return one_line(markup.from_foundry(markup.from_html(text_of(value))))
