"""Foundry VTT's RollTable JSON. Versions differ in their fields, so we go by what is there."""

from collections.abc import Collection, Iterator
from functools import reduce
from typing import Any

from rules.engine.errors import Refusal
from rules.engine.library import links
from rules.engine.words import excerpt
from rules.importers import json_file
from rules.importers.json_file import list_of, text_of, whole_number
from rules.importers.source import one_line
from rules.importers.tables import draft, spans
from rules.importers.tables.draft import Entry, LeftOut, Sketch
from rules.importers.tables.sources.enrichers import Enriched, with_counts
from rules.importers.tables.spans import Span


def read(text: str) -> Iterator[Sketch]:
    found = [each for document in json_file.documents(text) for each in _unpacked(document)]
    if not any(map(json_file.is_table, found)):
        if any(map(json_file.is_character, found)):
            raise Refusal(
                "This is a Kettlewright character, not a table. Import it as a character."
            )
        raise Refusal("This JSON holds no table: a Foundry RollTable has a list of “results”.")
    if len(found) > draft.MAX_TABLES:
        raise Refusal(draft.TOO_MANY_TABLES)
    ids = {each for table in filter(json_file.is_table, found) for each in _ids(table)}
    for number, each in enumerate(found, 1):
        name = one_line(text_of(each.get("name"))) if isinstance(each, dict) else ""
        sketch = _table(each, name, ids) if json_file.is_table(each) else Sketch()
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


def _ids(table: dict[str, Any]) -> list[str]:
    """An export drops a table's id, but may say where the table came from."""
    paths = (
        "_id",
        "id",
        "flags core sourceid",
        "_stats compendiumsource",
        "_stats exportsource uuid",
    )
    found = (text_of(reduce(_member, path.split(), table)) for path in paths)
    return [links.linkable(each.rpartition(".")[2]) for each in found if each]


def _member(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _table(table: dict[str, Any], name: str, ids: Collection[str]) -> Sketch:
    if len(table["results"]) > draft.MAX_ROWS:
        raise Refusal(draft.TOO_MANY_ROWS)
    results = [each if isinstance(each, dict) else {} for each in table["results"]]
    formula = one_line(text_of(table.get("formula")))
    # In Foundry a d66 has 66 sides.
    sketch = Sketch(name, dice="1d66" if formula.lower() == "d66" else formula, ids=_ids(table))
    covered = [_span(result.get("range")) for result in results]
    if not any(covered):
        covered = list(_by_weight(results))
        sketch.warnings.append("The results have no ranges, so their weights were used.")
    lost = []
    for number, (result, span) in enumerate(zip(results, covered, strict=True), 1):
        marks = Enriched(ids)
        text = with_counts(_text(result, marks)) or (
            "Something only the GM knows" if marks.secrets else ""
        )
        sketch.warnings += [
            f"Result {number} has lost {each}." for each in dict.fromkeys(marks.lost)
        ]
        if span and text:
            note = " ".join(dict.fromkeys(marks.secrets))
            sketch.entries.append(Entry(f"Result {number}", span, text, note=note))
        else:
            lost.append(f"result {number}")
            reason = f"result {number} has no {'range' if text else 'text'}"
            sketch.left_out.append(LeftOut(0, excerpt(text, 200), reason))
    sketch.warnings += draft.warn_of_lost_rows(lost)
    if description := Enriched().from_html(text_of(table.get("description"))):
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


def _text(result: dict[str, Any], marks: Enriched) -> str:
    """Up to version 12 it is in `text`; from 13 in `name`, `description` or both."""
    name = one_line(marks.plain(text_of(result.get("name"))))
    text = marks.from_html(text_of(result.get("text")))
    description = marks.from_html(text_of(result.get("description")))
    first, rest = name or text, description or text
    if (address := _document(result)) and (linked := marks.document(address, first)) != first:
        return ": ".join([linked, rest] if rest not in ("", first) else [linked])
    if rest == first or rest.startswith((f"{first} ", f"{first}:", f"{first}.")):
        return rest
    return ": ".join(filter(None, (first, rest)))


def _document(result: dict[str, Any]) -> str:
    """The address of what a result stands for, if it is more than text."""
    if result.get("type") in (0, "0", "text"):
        return ""
    kind = text_of(result.get("documentcollection") or result.get("collection"))
    identity = text_of(result.get("documentid") or result.get("resultid"))
    # A compendium's name is all that says what it holds.
    kind = "RollTable" if "table" in kind.lower() else kind
    return text_of(result.get("documentuuid")) or (kind and f"{kind}.{identity}")
