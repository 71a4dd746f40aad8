"""How a row calls another table: `[[Gems]]`, `[[3 x Gems]]` or `[[1d4 x Gems]]`."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from rules.engine import dice
from rules.engine.errors import Refusal

_LINK = re.compile(r"\[\[([^\[\]\n]{1,200}+)\]\]")
_TIMES = re.compile(r"(.{1,60}?) [x×] (.+)", re.IGNORECASE)


class Link(NamedTuple):
    where: slice
    name: str
    # A number or dice, as written. With none, it is rolled once.
    times: str


def find(text: str) -> Iterator[Link]:
    for match in _LINK.finditer(text):
        name, times = _parts(match[1])
        if name:
            yield Link(slice(*match.span()), name, times)


def write(name: str, times: str = "") -> str:
    """A name that itself reads as a count needs one in front."""
    name = linkable(name)
    times = times or ("1" if _parts(name)[1] else "")
    return f"[[{times} x {name}]]" if times else f"[[{name}]]"


def linkable(name: str) -> str:
    """A square bracket in a name would end a link to it."""
    return " ".join(name.replace("[", "(").replace("]", ")").split())


def key(name: str) -> str:
    """What a link and its table's name have in common."""
    return unicodedata.normalize("NFC", linkable(name).casefold())


def rewrite(text: str, change: Callable[[Link], str | None]) -> str:
    """`change` gives what takes each link's place, if anything does."""
    for link in reversed(list(find(text))):
        if (new := change(link)) is not None:
            text = text[: link.where.start] + new + text[link.where.stop :]
    return text


def renamed(text: str, names: Mapping[str, str]) -> str:
    """`names` has each new name under the `key` of the old one."""
    return rewrite(
        text, lambda link: write(name, link.times) if (name := names.get(key(link.name))) else None
    )


def _parts(inside: str) -> tuple[str, str]:
    inside = " ".join(inside.split())
    match = _TIMES.fullmatch(inside)
    return (match[2], match[1]) if match and _is_dice(match[1]) else (inside, "")


def _is_dice(text: str) -> bool:
    try:
        return bool(dice.parse(text))
    except Refusal:
        return False
