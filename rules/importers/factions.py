"""A pasted list of factions, a line each: "Dock Union, Tier 2, +1, they run the cranes"."""

import re
from typing import NamedTuple

from rules.engine.crew.cycle import MAX_TIER
from rules.engine.crew.factions import MAX_STATUS
from rules.engine.errors import Refusal
from rules.importers import markup, source

MAX_NAME, MAX_FACTIONS = 80, 200

_ROMAN = ("0", "I", "II", "III", "IV", "V", "VI")
_MARKER = re.compile(r"^\s*+(?:[-*•+]|[0-9]{1,3}[.)]) ")
_CELLS = re.compile(
    r"[,;|\t()]|: | [-–—] |  ++| (?=(?:tier[0-9iv]|status[0-9+−–-])|[+−–-][0-9])", re.IGNORECASE
)
_LABEL = re.compile(r"(?i)\b(tier|status):? (?=[+−–-]? ?[0-9]|[iv]{1,3}\b)")
_TIER = re.compile(r"(?:tier|t)? ?([0-9]{1,3}|i{1,3}|iv|vi?)", re.IGNORECASE)
_STATUS = re.compile(r"(?:status ?([+−–-]?)|([+−–-])) ?([0-9]{1,3})", re.IGNORECASE)
_HEADER = re.compile(r"(?i)(?:name|factions?)\b.*\b(?:tier|status)\b")


class FactionDraft(NamedTuple):
    name: str
    tier: int = 0
    status: int = 0
    notes: str = ""


def read_factions(text: str) -> list[FactionDraft]:
    lines = source.lines(source.prepare(text))
    header = next((n for n, e in enumerate(lines) if _HEADER.match(e.text.strip(' |"*'))), None)
    named = lines[header].text.lower() if header is not None else ""
    status_first = 0 <= named.find("status") < named.find("tier")
    rows = (each for each in lines[0 if header is None else header + 1 :] if _is_row(each.text))
    found = [
        _faction(each, status_first) for _, each in zip(range(MAX_FACTIONS + 1), rows, strict=False)
    ]
    if not 0 < len(found) <= MAX_FACTIONS:
        raise Refusal(f"Give 1 to {MAX_FACTIONS} factions, a line each.")
    return found


def _is_row(text: str) -> bool:
    return bool(re.search(r"\w", text)) and not (
        text.lstrip().startswith("#") or text.endswith(":")
    )


def _faction(line: source.Line, status_first: bool) -> FactionDraft:
    text = _LABEL.sub(r"\1", _MARKER.sub("", line.text[:2000]))
    name, *cells = [*filter(None, (each.strip(' "') for each in _CELLS.split(text)))] or [text]
    name, numbers, notes = markup.from_markdown(name), dict[str, int](), []
    for cell in cells:
        if status := _STATUS.fullmatch(cell):
            numbers["status"] = int(status[3]) * (
                1 if (status[1] or status[2] or "+") == "+" else -1
            )
        elif tier := _TIER.fullmatch(cell):
            is_status = cell.isdigit() and ("tier" in numbers or (status_first and not numbers))
            number = int(tier[1]) if tier[1].isdigit() else _ROMAN.index(tier[1].upper())
            numbers["status" if is_status else "tier"] = number
        else:
            notes.append(cell)
    tier_and_status = numbers.get("tier", 0), numbers.get("status", 0)
    draft = FactionDraft(name, *tier_and_status, _as_written(notes, cells, text))
    if len(name) > MAX_NAME or draft.tier > MAX_TIER or abs(draft.status) > MAX_STATUS:
        raise Refusal(
            f"Line {line.number}: a name has up to {MAX_NAME} characters, a Tier is 0 to "
            f"{MAX_TIER}, and a status −{MAX_STATUS} to +{MAX_STATUS}."
        )
    return draft


def _as_written(notes: list[str], cells: list[str], text: str) -> str:
    """Notes that end the line keep their own marks."""
    if not notes or cells[-len(notes) :] != notes:
        return ", ".join(notes)
    start = len(text)
    for note in reversed(notes):
        start = text.rindex(note, 0, start)
    rest = text[start:].rstrip(' \t|;,"')
    return rest.removesuffix(")") if rest.count(")") > rest.count("(") else rest
