"""JSON as other programs write it, read without trusting its shape."""

import json
import math
import re
from typing import Any

from rules.engine.errors import Refusal
from rules.importers.source import printable

MAX_DEPTH = 50

_OPENING = re.compile(r'\s*+(?:\{\s*+(?:["\'}]|\Z)|\[\s*+(?:[{"]|\]\s*+\Z|\Z))')
_BURIED = re.compile(r'^(?:\[\s*+)?\{\s*+"[^"]*+"\s*+:', re.MULTILINE)
_SPACE = re.compile(r"\s*")
_NUMBER = re.compile(r"[-+]?\d{1,15}(?:\.\d{1,20})?")
_TOO_DEEP = f"This JSON is nested more than {MAX_DEPTH} levels deep, which no export is."


def is_json(text: str) -> bool:
    """A list can open with a bracket too: "[1] Fog", "[[Ghoul]]"."""
    return bool(_OPENING.match(text))


def refuse_buried(text: str) -> None:
    """JSON under a comment or a title would otherwise pass for a list, a line a row."""
    if found := _BURIED.search(text, 0, 1_000):
        line = text.count("\n", 0, found.start()) + 1
        raise Refusal(f"JSON starts on line {line}. Remove the text above it.")


def documents(text: str) -> list[Any]:
    """The values in a file: one, the members of a list, or one a line as in Foundry's packs."""
    # Foundry has written raw control characters into strings, which only `strict` minds.
    decoder = json.JSONDecoder(strict=False, object_hook=_with_plain_keys)
    values: list[Any] = []
    text, position = text.rstrip(), 0
    try:
        while position < len(text):
            space = _SPACE.match(text, position)
            value, position = decoder.raw_decode(text, space.end() if space else position)
            values += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as error:
        raise Refusal(_complaint(error)) from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError:
        raise Refusal("This JSON holds a number with thousands of digits.") from None
    _check_depth(values)
    if any(
        isinstance(each, dict) and each.get("format") == "grindstone-campaign" for each in values
    ):
        raise Refusal("This is a whole Grindstone campaign. Import it as a campaign instead.")
    return values


def is_character(value: Any) -> bool:
    marks = {"hp", "strength", "dexterity", "willpower", "containers", "items"}
    return isinstance(value, dict) and len(marks & value.keys()) > 1


def is_table(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("results"), list)


def text_of(value: Any) -> str:
    """A string or a number as text. Anything else has none."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return printable(str(value).replace("\r\n", "\n")).strip()


def whole_number(value: Any) -> int | None:
    """3, 3.0 or "3"."""
    if isinstance(value, str):
        digits = re.sub(r"(?<=\d),(?=\d{3}\b)", "", value.strip())
        value = float(digits) if _NUMBER.fullmatch(digits) else None
    if isinstance(value, float):
        return int(value) if math.isfinite(value) and value.is_integer() else None
    return value if type(value) is int else None


def list_of(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _with_plain_keys(members: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in members.items()}


def _complaint(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    if error.msg.startswith("Unterminated") or not re.search(r"[}\]]", rest):
        return "This JSON stops in the middle: the file was cut short. Export or copy it again."
    return f"This is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."


def _check_depth(level: list[Any]) -> None:
    for _ in range(MAX_DEPTH):
        members = (each.values() if isinstance(each, dict) else list_of(each) for each in level)
        level = [member for each in members for member in each if isinstance(member, dict | list)]
    if level:
        raise Refusal(_TOO_DEEP)
