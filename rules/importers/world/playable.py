"""What can be played out of a GM's own words: stat lines, tables and traps."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.engine import dice
from rules.engine.creatures import Creature
from rules.engine.errors import Refusal
from rules.engine.library import row_text
from rules.engine.library.tables import RollTable
from rules.engine.words import excerpt, listed, sentence_case
from rules.importers import read_tables
from rules.importers.stat_lines import Chapter, read_chapter

_TABLE = re.compile(r"(?m)^(?:#.*+\n\n?)?(?>(?:\|.*+(?:\n|\Z)){3,})")
_LIST = re.compile(
    r"(?im)^.{0,60}\b[0-9]?d[0-9]{1,3}\b.{0,60}\n\n?(?>(?:[0-9]{1,3}\b.*+(?:\n|\Z)){2,})"
)
_UNNAMED = "the table"
_MOST_TABLES = 20
_MOST_CREATURES = 200
_SAVES = ("STR", "DEX", "WIL")


class Trap(NamedTuple):
    # What players are told has struck, and the dice of its harm, if it does any.
    name: str
    damage: str
    # Each is a save's place among the three: the one that avoids it, and the one that it drains.
    avoid: int | None
    drains: int | None


@lru_cache(maxsize=64)
def stat_lines(text: str) -> Chapter:
    """Those in tables belong to their rows."""
    prose = _LIST.sub("", _TABLE.sub("", text))
    try:
        return read_chapter(prose) if re.search("[0-9]", prose) else Chapter([], [])
    except Refusal as refusal:
        return Chapter([], [str(refusal)])


@lru_cache(maxsize=64)
def tables(text: str) -> tuple[RollTable, ...]:
    """Those that say what they are rolled with."""
    return tuple(table for _, table in zip(range(_MOST_TABLES), _tables(text), strict=False))


def _tables(text: str) -> Iterator[RollTable]:
    for written in (*_TABLE.findall(text), *_LIST.findall(_TABLE.sub("", text))):
        if re.search(r"(?i)\b[0-9]?d[0-9%]|\broll\b", written[:400]):
            with suppress(Refusal):
                yield from _named([each.table for each in read_tables(written, name=_UNNAMED)])


def _named(found: list[RollTable]) -> list[RollTable]:
    """A grid with no title goes by its columns: "Goal", "Obstacle", and "Goal and Obstacle"."""
    names = [each.name.removeprefix(f"{_UNNAMED}: ") for each in found]
    if names[-1] == "all columns":
        names[-1] = excerpt(listed(names[:-1]), 60)
    return [replace(each, name=name) for each, name in zip(found, names, strict=True)]


def trap(line: str, save_names: list[str]) -> Trap:
    """Of "a scythe, d8, DEX to avoid" or "Gas (d4 STR damage)"."""
    where, rolled = next(iter(dice.find(line)), (None, None))
    flat = None if where else re.search(r"(?i)\b([0-9]{1,3})(?= (?:\w+ )?(?:damage|harm))", line)
    end = where.stop if where else flat.end() if flat else 0
    names = [f"(?:{re.escape(own)}|{usual})" for own, usual in zip(save_names, _SAVES, strict=True)]

    def save(pattern: str, text: str) -> int | None:
        found = (n for n, name in enumerate(names) if re.search(pattern.format(name), text, re.I))
        return next(found, None)

    name = re.split(
        r"[,.;:(]| [-–—] | (?:for|deal\w*|doing) ", line[: where.start if where else None]
    )[0]
    return Trap(
        sentence_case(excerpt(name.strip(" *_"), 60)) or "A trap",
        str(rolled or (flat and flat[1]) or ""),
        save(r"\b{0} (?:save|to|or|avoids?|negates)\b|\bsave (?:vs\.? |against )?{0}\b", line),
        save(r"^ {0}\b(?! (?:save|to|or|avoids?)\b)", line[end:]) if end else None,
    )


def creature_name(line: str) -> str:
    """The line without its stats, for a button."""
    return excerpt(row_text.take_stats(line, alone=True)[0], 60)


def creature_lines(written: str, words: str, bestiary: str) -> list[str]:
    """A place's listed creatures, and then any others in its `words` that have stats.

    `bestiary` is the site's own text, whose creatures count where the words name them.
    """
    lines, own = written.splitlines(), creatures(words)
    for creature in (*own, *(each for each in creatures(bestiary) if each not in own)):
        named = row_text.mentions([creature], words).get(0)
        if not row_text.mentions([creature], written) and (named or creature in own):
            near = words[max(0, named.start - 40) : named.stop].split("\n")[-1] if named else ""
            number = row_text.written_count(f". {near}", [creature])
            lines.append(f"{number[1]} × {creature.name}" if number else creature.name)
    return lines


@lru_cache(maxsize=64)
def creatures(text: str) -> tuple[Creature, ...]:
    found = (each.creature for each in stat_lines(text).readings[:_MOST_CREATURES])
    return tuple(replace(each, name=_singular(each.name)) for each in found)


def _singular(name: str) -> str:
    """Of a stat line in a sentence: "3 rats (2 HP…" is a Rat."""
    return row_text.name_in(name.rpartition(". ")[2]) if re.search(r"[0-9.]", name) else name


def person(text: str) -> Creature | None:
    """The stats on a page that has one stat line, for one creature."""
    found = creatures(text)
    is_one = len(found) == 1 and creature_lines("", text, "") == [found[0].name]
    return found[0] if is_one else None
