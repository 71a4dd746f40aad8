"""Conditions, as people list them."""

import re

from rules.engine.errors import Refusal
from rules.engine.words import excerpt

MAX_CONDITIONS = 30
MAX_CONDITION_LENGTH = 40


def read_conditions(text: str) -> tuple[str, ...]:
    """A line each, or with commas or semicolons between. A repeat, in any case, counts once."""
    found: dict[str, str] = {}
    for part in re.split(r"[,;\r\n]", text):
        if name := " ".join(part.split()):
            found.setdefault(name.casefold(), name)
    if long := next((name for name in found.values() if len(name) > MAX_CONDITION_LENGTH), None):
        raise Refusal(f"“{excerpt(long)}” is over {MAX_CONDITION_LENGTH} characters long.")
    if len(found) > MAX_CONDITIONS:
        raise Refusal(f"That is {len(found)} conditions, and {MAX_CONDITIONS} is the most.")
    return tuple(found.values())
