"""A table's name and dice, from the lines above it: "d6 Smells", "## Omens (2d6)", "Roll d%"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.engine import dice
from rules.importers import languages
from rules.importers.source import Line, one_line

HEADING = re.compile(r" {0,3}#{1,6}\s")
LONGEST = 200
# To Obsidian's Dice Roller, a bare d66 has 66 sides.
ROLLER_D66 = "1d66%"

_DECLARED = re.compile(r"dice ?: ?(.+)", re.IGNORECASE)
_LEAD_IN = re.compile(
    rf"(?:(?:roll|dice|die|{languages.TELL_TO_ROLL}|{languages.ROLL})(?: an?| on| un| einen)?)?",
    re.IGNORECASE,
)
_EDGES = " :,-–—"


class Title(NamedTuple):
    name: str = ""
    dice: str = ""
    lines: frozenset[int] = frozenset()


def declared(text: str) -> str:
    """The dice of a `dice: 2d6` header, as Obsidian and our own exports write it."""
    match = _DECLARED.fullmatch(one_line(text))
    return match[1].replace(ROLLER_D66, "d66") if match else ""


def is_dice(text: str) -> bool:
    """Whether dice are all that a header says: "d6", "Roll 2d6", "dice: 1d8"."""
    title = split(text)
    return bool(declared(text) or (title.dice and title.name.lower() in ("", "roll", "result")))


def split(text: str) -> Title:
    """A line as name and dice. Dice count at either end, where a title has them."""
    text = one_line(text)
    if len(text) > LONGEST:
        return Title(text)
    for where, found in dice.find(languages.with_d(text)):
        before, after = text[: where.start].rstrip("([ "), text[where.stop :].lstrip(")] ")
        before = re.sub(r"(?i)[(\[]roll$", "", before).strip(_EDGES)
        if _LEAD_IN.fullmatch(before):
            name = after.lstrip(_EDGES + ".").rstrip(_EDGES)
            return Title(re.sub(r"^(?:for|on) ", "", name), str(found))
        if after.strip(_EDGES + ".").lower() in ("", "table"):
            return Title(before, str(found))
    return Title(text.removesuffix(":"))


def choose(above: Sequence[Line], *, verbatim: bool = False) -> Title:
    """The likeliest title among lines of plain text, in which headings keep their `#`.

    With `verbatim`, the table has declared its own dice, so any in the name are part of it.
    """
    headings = [index for index, line in enumerate(above) if HEADING.match(line.text)]
    titles = []
    for line in above:
        text = re.sub(r"(?i)^(?: {0,3}#{1,6}\s|table: )", "", line.text)
        title = Title(text) if verbatim else split(text)
        titles.append(title._replace(lines=frozenset({line.number})))
    # The line above a heading can still be the title: some lists put a description there.
    start = headings[-1] if headings else 0
    if start == 1 and titles[0].dice and not titles[1].dice:
        start = 0
    near = titles[start:]
    rolled = next((title for title in reversed(near) if title.dice), Title())
    short = (each for each in near if each.name and len(each.name) <= LONGEST)
    named = next(short, Title())
    if rolled.name and start not in headings:
        named = rolled
    return Title(named.name, rolled.dice, named.lines | rolled.lines)
