"""Two people edit one text at once, and both edits are kept."""

from collections import defaultdict
from difflib import SequenceMatcher
from typing import Any, Self


class Rewrite(str):
    """A text that remembers what its writer began from."""

    __slots__ = ("was",)
    was: str

    def __new__(cls, text: str, was: str = "") -> Self:
        rewrite = super().__new__(cls, text)
        rewrite.was = was
        return rewrite


def applied(value: Any, now: Any) -> Any:
    """What to store in place of `now`. Where both changed one line, it is there both ways."""
    if not isinstance(value, Rewrite):
        return value
    base, mine, theirs = (each.strip().splitlines() for each in (value.was, value, now))
    if theirs == base:
        return str(value)
    (kept, added), (also_kept, also_added) = _edits(base, theirs), _edits(base, mine)
    lines = []
    for n in range(len(base) + 1):
        lines += added[n] + [line for line in also_added[n] if line not in added[n] or not line]
        if n in kept and n in also_kept:
            lines.append(base[n])
    return "\n".join(lines)


def _edits(base: list[str], text: list[str]) -> tuple[set[int], dict[int, list[str]]]:
    """The lines of `base` that are still there, and what was put before each."""
    kept, added = set[int](), defaultdict(list)
    for kind, start, stop, first, last in SequenceMatcher(None, base, text).get_opcodes():
        if kind == "equal":
            kept.update(range(start, stop))
        else:
            added[start] = text[first:last]
    return kept, added
