"""Events gain ids, and the data that version 1 left in their sentences. Weapons gain dice."""

import re
from importlib import import_module
from typing import Any

from campaigns.transfer.values import Record

_ARMS = import_module("campaigns.migrations.0012_arms_of_old_items").ARMS
_REVEALS = {"note": "Revealed: ", "crew": "Friction event, "}


def upgrade(document: Record) -> None:
    people, places = _names(document, "characters"), _names(document, "environments")
    for number, event in enumerate(_rows(document, "events"), 1):
        event["id"] = number
        if isinstance(text := event.get("text"), str):
            event |= _data(str(event.get("kind")), text, event.get("public"))
            whose = people.get(repr(event.get("character")))
            if whose and event.get("public") and text.startswith(f"{whose}’s "):
                event["yours"] = "Your " + text.removeprefix(f"{whose}’s ")
    for roll in _rows(document, "pool_rolls"):
        roll["place"] = places.get(repr(roll.get("environment")), "")
    for item in _rows(document, "items"):
        if item.get("kind") == "equipment":
            item |= _ARMS.get(str(item.get("name")).lower(), {}) | item


def _data(kind: str, text: str, public: Any) -> Record:
    if kind == "quiet":
        turns = re.match(r"[0-9]{1,3}\b", text)
        return {"code": "quiet", "values": {"turns": int(turns[0]) if turns else 1}}
    if public and kind in _REVEALS and text.startswith(_REVEALS[kind]):
        return {"code": "revealed", "values": {"reveals": text.removeprefix(_REVEALS["note"])}}
    return {}


def _rows(document: Record, section: str) -> list[Record]:
    rows = document.get(section)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _names(document: Record, section: str) -> Record:
    return {repr(row.get("id")): row.get("name") for row in _rows(document, section)}
