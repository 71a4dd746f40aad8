"""Creatures out of a line, a page or a whole chapter: each one's name, stat line and notes."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.engine.errors import Refusal
from rules.engine.library import row_text, stat_line
from rules.engine.library.stat_line import Reading
from rules.engine.words import excerpt
from rules.importers import markup, source

_MAX_CREATURES = 1_000
_LONGEST_LINE = 2 * stat_line.MAX_NOTES

_HEADING = re.compile(r"(#{1,6}) ++(.*)")
_BULLET = re.compile(r"(?:[-*+•●▪◦–]|[0-9]{1,3}[.)]) +")
_PAGE_FURNITURE = re.compile(r"(?i)(?:page |p\. ?)?[0-9]{1,3}|[-=_*|: ]{3,}|```\w*")
_PART_OF_AN_ENTRY = re.compile(
    r"(?i)(?:(?:combat )?stat(?:s|istics| block)|(?:legendary |bonus |re)?actions|attacks?|traits"
    r"|(?:special )?abilities|special|description|notes|tactics|lore|treasure)[:.]?"
    r"|(?:tiny|small|medium|large|huge|gargantuan) (?:beast|humanoid|undead|fiend|fey|dragon).*"
    r"|(?:if|when|while|unless) .*|(?:\w+ ){1,2}scale|detachment|(?:level|tier|cr) [0-9/]{1,4}"
)
# Numbers with labels in capitals, the first of which we do not know: "7 KP, 13 VOI, 9 KET".
_LABELLED = r"(?:[0-9]{1,3} ?[A-ZÀ-Þ]{2,5}|[A-ZÀ-Þ]{2,5}:? [0-9]{1,3})\b"
_UNREAD = re.compile(rf"\b{_LABELLED}(?:[,;| ]{{1,3}}{_LABELLED}){{2}}")


class Chapter(NamedTuple):
    readings: list[Reading]
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    text: str
    # A Markdown heading's, or 0.
    level: int
    is_aside: bool
    stats_at: int | None
    # It looks like a stat line, but has no Guard that we know of.
    is_unread: bool = False

    @property
    def label(self) -> str:
        """What stands before the stats."""
        return self.text[: self.stats_at].strip(" \t:,;.([|–—-")

    @property
    def is_title(self) -> bool:
        if self.stats_at is not None or _PART_OF_AN_ENTRY.fullmatch(self.text):
            return False
        looks_it = re.fullmatch(r"[^\W\d][^.:!?]*:?", self.text) and self.text.count(" ") < 6
        is_prose = self.is_aside or self.text[0].islower() or re.search(r"\(1?d[0-9]", self.text)
        return bool(self.level or (looks_it and not is_prose))


@dataclass
class _Entry:
    name: str
    level: int
    number: int
    described: list[_Line]
    stats: str
    rest: list[_Line] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    # Another line that could be its name.
    other_name: str = ""


def read_chapter(text: str, name: str = "") -> Chapter:
    """`name` is for a stat line that has none."""
    chapter = Chapter([], [])
    for entry in _entries(_lines(text) if text.strip() else []):
        if reading := _read(entry, name):
            chapter.readings.append(reading)
        else:
            line = excerpt(f"{entry.name} {entry.stats}".strip(), 60)
            chapter.warnings.append(
                f"Line {entry.number} was left out, as no Guard or HP was found in it: “{line}”"
            )
    return chapter


def read_some(text: str, name: str = "") -> Chapter:
    """For an import, which needs at least one."""
    if (chapter := read_chapter(text, name)).readings:
        return chapter
    example = "Bog rat: 2 HP, STR 6, bite (d4)"
    raise Refusal(
        " ".join([f"There is no stat line here, such as “{example}”.", *chapter.warnings[:1]])
    )


def _lines(text: str) -> list[_Line]:
    lines = (_line(*each) for each in source.lines(source.prepare(text)))
    return [line for line in lines if line.text and not _PAGE_FURNITURE.fullmatch(line.text)]


def _line(number: int, written: str) -> _Line:
    written = written[:_LONGEST_LINE].lstrip("> \t").replace("\t", ", ")
    heading, bullet = _HEADING.match(written), _BULLET.match(written)
    inner = heading[2].rstrip("# ") if heading else written[bullet.end() if bullet else 0 :]
    text = source.one_line(markup.from_markdown(inner))
    is_aside = bool(bullet or re.fullmatch(r"([*_])[^*_]+\1", inner))
    stats_at = row_text.stats_start(text, alone=True)
    if stats_at and text[:stats_at].count(" ") > 7 and row_text.stats_start(text) is None:
        stats_at = None
    level, unread = len(heading[1]) if heading else 0, _UNREAD.search(text)
    if unread and (stats_at is None or stats_at > unread.start()):
        kinds = set(map(stat_line.kind_of, stat_line.STAT.finditer(text)))
        return _Line(number, text, level, is_aside, unread.start(), "guard" not in kinds)
    return _Line(number, text, level, is_aside, stats_at)


def _entries(lines: list[_Line]) -> list[_Entry]:
    entries: list[_Entry] = []
    loose: list[_Line] = []
    for line in lines:
        if line.stats_at is None:
            loose.append(line)
        elif entries and _continues(entries[-1], loose, line):
            entries[-1].rest += [*loose, line]
            entries[-1].kinds |= _kinds(line)
            loose = []
        else:
            entries.append(_begin(line, loose))
            _close(entries[-2:-1], loose)
            loose = []
        if len(entries) > _MAX_CREATURES:
            raise Refusal(f"This has more than {_MAX_CREATURES:,} creatures. Split it up.")
    _close(entries[-1:], loose)
    return entries


def _kinds(line: _Line) -> set[str]:
    return set(map(stat_line.kind_of, stat_line.STAT.finditer(line.text)))


def _continues(entry: _Entry, between: list[_Line], line: _Line) -> bool:
    """Stats may run over several lines, and notes may speak of them."""
    if any(each.level and each.is_title for each in between):
        return False
    has_guard = {"guard", "levels"}
    if _kinds(line) & entry.kinds & has_guard:
        return bool(line.is_aside and line.label.count(" ") > 3)
    is_named = bool(between and between[-1].is_title) or bool(line.label and not line.is_aside)
    if line.is_unread or _is_whole_but_for_guard(line):
        return not (is_named or between or entry.kinds - {"guard", "armor"})
    return not (is_named and _kinds(line) & (has_guard | entry.kinds) - {"other"})


def _is_whole_but_for_guard(line: _Line) -> bool:
    """A name, three saves and an attack are a creature, and not more of the one above."""
    is_name = line.label and not _PART_OF_AN_ENTRY.fullmatch(line.label)
    return bool(is_name and _UNREAD.search(line.text) and re.search(r"\(1?d[0-9]", line.text))


def _begin(line: _Line, loose: list[_Line]) -> _Entry:
    """Its name is on its line, or is the nearest title, which it takes out of `loose`."""
    stats = line.text[line.stats_at :]
    if line.text[: line.stats_at].rstrip().endswith("("):
        stats = re.sub(r"^((?>(?:[^()]|\([^()]*\))*))\)", r"\1,", stats)
    entry = _Entry(line.label, line.level, line.number, [], stats, kinds=_kinds(line))
    titles = [n for n, each in enumerate(loose) if each.is_title]
    if _PART_OF_AN_ENTRY.fullmatch(entry.name):
        entry.name = ""
    if titles and (not entry.name or entry.name.count(" ") > 5):
        title, *entry.described = loose[titles[-1] :]
        if entry.name:
            entry.described.append(_Line(line.number, line.label, 0, False, None))
        entry.name, entry.level = title.text.rstrip(":"), title.level
        entry.other_name = _other_name(loose[: titles[-1] + 1])
        del loose[titles[-1] :]
    elif not entry.name and len(loose) == 1 and loose[0].text.count(" ") < 4:
        entry.name = loose.pop().text.rstrip(":.")
    return entry


def _other_name(lines: list[_Line]) -> str:
    """Of two titles that open a paragraph, the last of `lines` may be only a subtitle."""
    *earlier, title = lines
    if (
        not earlier
        or title.level
        or not earlier[-1].is_title
        or title.number > earlier[-1].number + 1
    ):
        return ""
    return "" if earlier[:-1] and earlier[-2].number == title.number - 2 else earlier[-1].text


def _close(entries: list[_Entry], loose: list[_Line]) -> None:
    """What follows an entry is its notes, up to a heading that is not under its own."""
    for entry in entries:
        for line in loose:
            if line.is_title and 0 < line.level <= (entry.level or 6):
                break
            entry.rest.append(line)


def _read(entry: _Entry, usual_name: str) -> Reading | None:
    text = _unwrapped(entry.stats, entry.rest)
    if described := _unwrapped("", entry.described).strip():
        text += f"\n{described}"
    reading = stat_line.read(text, entry.name or usual_name or "Creature")
    if reading and not (entry.name or usual_name):
        nameless = f"No name was found for the stats on line {entry.number}."
        return Reading(reading.creature, (nameless, *reading.warnings))
    if reading and entry.other_name:
        doubt = f"Its name could also be the line above, “{excerpt(entry.other_name)}”."
        return Reading(reading.creature, (doubt, *reading.warnings))
    return reading


def _unwrapped(text: str, lines: list[_Line]) -> str:
    """A PDF breaks its lines anywhere, even inside a word."""
    for line in lines:
        if len(text) > _LONGEST_LINE:
            break
        is_open = text.endswith((",", "+", " or", " and")) or text.count("(") > text.count(")")
        goes_on = not line.is_aside and (is_open or line.text[0].islower() or line.text[0] == "(")
        if goes_on and re.search(r"[a-z]-$", text[-2:]):
            text = text[:-1] + line.text
        else:
            text += (" " if goes_on else "\n") + line.text
    return text
