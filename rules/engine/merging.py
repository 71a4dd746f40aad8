"""Two people edit one text at once, and both edits are kept."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, Self

from merge3 import Merge3

from rules.engine.errors import Refusal

# Comparing lines is cubic at worst, and is done while the campaign is locked.
MAX_LINES = 400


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
    head = _shared(base, mine, theirs)
    tail = _shared(*(each[head:][::-1] for each in (base, mine, theirs)))
    lines: list[str] = base[:head]
    end = base[len(base) - tail :]
    base, mine, theirs = (each[head : len(each) - tail] for each in (base, mine, theirs))
    if max(map(len, (base, mine, theirs))) > MAX_LINES:
        raise Refusal(
            f"Someone else has edited this too, and edits over more than {MAX_LINES} lines cannot "
            "be merged. Copy what you wrote, reload the page, and add it again."
        )
    for group in Merge3(base, theirs, mine).merge_groups():
        lines += _both(*group[1:]) if group[0] == "conflict" else group[1]
    return "\n".join([*lines, *end])


def _shared(*texts: Sequence[str]) -> int:
    """How many lines they all begin with."""
    return len(list(takewhile(lambda lines: len(set(lines)) == 1, zip(*texts, strict=False))))


def _both(base: Sequence[str], theirs: Sequence[str], mine: Sequence[str]) -> list[str]:
    """Where the edits touch: each side's new lines, in the order of where they were put."""
    placed = list(_new_lines(base, theirs))
    placed += [each for each in _new_lines(base, mine) if each not in placed or not each[1]]
    return [line for _, line in sorted(placed, key=lambda each: each[0])]


def _new_lines(base: Sequence[str], text: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each with how many lines of `base` come before it."""
    at = 0
    for line in text:
        if line in base[at:]:
            at = base.index(line, at) + 1
        else:
            yield at, line
