"""What the GM has chosen in a preview, carried into the next one when the text is read again."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from rules.importers.source import one_line

_CHOICES = ("name", "pick", "fix")
_CARRIED = re.compile(r"was|answers|new_name|(?:name|pick|fix)\d+")


def fields(data: Mapping[str, Any]) -> list[tuple[str, str]]:
    """To keep in hidden inputs while the text cannot be read."""
    return [(name, data[name]) for name in data if _CARRIED.fullmatch(name)]


def answers(data: Mapping[str, Any]) -> dict[str, str]:
    given = _loaded(data, "answers")
    pairs = given.items() if isinstance(given, dict) else ()
    return {key: value for key, value in pairs if isinstance(value, str)}


def choices(data: Mapping[str, Any], names: Sequence[str]) -> dict[str, str]:
    """Initial values for tables that are now called `names`, from the last preview's fields."""
    given = _loaded(data, "was")
    was = [str(name) for name in given] if isinstance(given, list) else []
    carried: dict[str, str] = {}
    for now, before in _matched(names, was).items():
        posted = {choice: one_line(data.get(f"{choice}{before}", "")) for choice in _CHOICES}
        if posted["name"] == was[before]:
            del posted["name"]
        carried |= {f"{choice}{now}": value for choice, value in posted.items() if value}
    return carried


def _matched(names: Sequence[str], was: Sequence[str]) -> dict[int, int]:
    """By name. If as many are left over on both sides, the edit was to their titles."""
    before = _places(was)
    pairs = {n: before[key] for key, n in _places(names).items() if key in before}
    new = [n for n in range(len(names)) if n not in pairs]
    old = sorted(set(range(len(was))) - set(pairs.values()))
    return pairs | (dict(zip(new, old, strict=True)) if len(new) == len(old) else {})


def _places(names: Sequence[str]) -> dict[tuple[str, int], int]:
    seen: Counter[str] = Counter()
    places = {}
    for n, name in enumerate(names):
        seen[name] += 1
        places[name, seen[name]] = n
    return places


def _loaded(data: Mapping[str, Any], name: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(data.get(name, ""))
    return None
