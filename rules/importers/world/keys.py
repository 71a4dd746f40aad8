"""A key as a GM writes it, in Markdown or plain text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers import json_file, source
from rules.importers.party.gear_list import read_gear
from rules.importers.world import exits, headings, parts, playable
from rules.importers.world.draft import (
    MAX_BENDS,
    MAX_KEY,
    MAX_PLACES,
    TOO_MANY_PLACES,
    ExitDraft,
    PlaceDraft,
    SiteDraft,
)
from rules.importers.world.headings import Opening

_NO_PLACES = (
    "No places were found. Start each on a line of its own with its key and name, such as "
    "“## 1. Gatehouse” or “A1 - Gatehouse”."
)
_FRONT_MATTER = re.compile(r"\A\s*+---\n((?:[^\n]*+\n){1,50}?)---\n")
_MAP = re.compile(r"<!-- map (-?[0-9]{1,6}) (-?[0-9]{1,6})((?: [0-9]{1,4}){3})? -->")
_MOST_WARNINGS = 50


def read(text: str) -> SiteDraft:
    # For its refusals alone: a key needs its empty lines.
    source.lines(text)
    json_file.refuse_buried(text)
    site, text = SiteDraft(), source.printable(text)
    if front := _FRONT_MATTER.match(text):
        title = re.search(r"(?m)^title: (.*)", front[1])
        site.name, text = title[1].strip("\"' ") if title else "", text[front.end() :]
    lines = [line.rstrip() for line in text.split("\n")]
    if not (openings := headings.find(lines)):
        raise Refusal(_NO_PLACES)
    if len(openings) > MAX_PLACES:
        raise Refusal(TOO_MANY_PLACES)
    notes, listed = _introduce(site, lines[: openings[0].index]), {}
    for opening, key, body, after in _sections(site, openings, lines):
        place, listed[key] = _place(opening, key, body)
        site.places.append(place)
        notes += ["", *after] if after else []
    site.notes = _text(notes)
    _join(site, listed)
    site.warnings += (each for place in site.places for each in _doubts(place))
    if more := site.warnings[_MOST_WARNINGS:]:
        site.warnings[_MOST_WARNINGS:] = [f"And {len(more):,} more like these."]
    return site


def _text(lines: Sequence[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _introduce(site: SiteDraft, lines: list[str]) -> list[str]:
    """Take the site's name and settings from the lines before its first place."""
    first = next((n for n, line in enumerate(lines) if line.strip()), 0)
    title = "".join(lines[first : first + 1])
    is_short = (
        0 < len(title.split()) < 9 and not title.endswith(".") and not parts.is_special(title)
    )
    if words := headings.heading(title)[1] or (headings.plain(title) if is_short else ""):
        site.name, lines = words, lines[first + 1 :]
    kept = []
    for line in lines:
        found = parts.split([line]) if re.match(r"(?i)\W{0,4}(?:environment|travel)", line) else {}
        if found.get("environment"):
            site.environment = headings.plain(found["environment"][0])
        elif step := re.fullmatch(r"(?i)by the (turn|watch)\.?", "".join(found.get("travel", ()))):
            site.step = step[1].lower()
        else:
            kept.append(parts.unescaped(line))
    return kept


def _sections(
    site: SiteDraft, openings: list[Opening], lines: list[str]
) -> Iterator[tuple[Opening, str, list[str], list[str]]]:
    """Each place's opening, key and lines, and any that follow and are about the whole site."""
    seen, top = Counter[str](), min(each.level for each in openings)
    ends = [*(after.index for _, after in pairwise(openings)), len(lines)]
    for opening, end in zip(openings, ends, strict=True):
        body, key = lines[opening.index + 1 : end], opening.key[:MAX_KEY]
        while seen[key.casefold()]:
            seen[opening.key.casefold()] += 1
            key = f"{re.split('[-.&/]', opening.key)[0][:7]}/{seen[opening.key.casefold()]}"
        if key != opening.key:
            site.warnings.append(
                f"The key {opening.key} is used twice, so {opening.name} is {key}."
            )
        seen[key.casefold()] += 1
        cuts = (n for n, line in enumerate(body) if _is_outside(line, top, end == len(lines)))
        cut = next(cuts, len(body))
        yield opening, key, [opening.rest, *body[:cut]], body[cut:]


def _is_outside(line: str, top: int, is_last: bool) -> bool:
    level, words = headings.heading(line)
    is_appendix = is_last and level <= top and parts.APPENDIX.fullmatch(words or line.strip())
    return bool(0 < level < top or (is_appendix and not line.rstrip("*_").endswith(":")))


def _place(opening: Opening, key: str, body: list[str]) -> tuple[PlaceDraft, list[str] | None]:
    """With the lines that list its exits, if it has any."""
    place = PlaceDraft(key, opening.name or f"Room {key}", safe=opening.safe)
    if drawn := next(filter(None, map(_MAP.fullmatch, body)), None):
        body.remove(drawn[0])
        place.point, place.shape = (
            (int(drawn[1]), int(drawn[2])),
            [*map(int, (drawn[3] or "").split())],
        )
    found = parts.split(body)
    place.players = _text(found["players"])
    place.gm = _text([*found["gm"], *(f"Travel {each}" for each in found["travel"])])
    place.environment = headings.plain("".join(found["environment"][:1]))
    for what in ("creatures", "traps", "loot"):
        things = (source.one_line(each) for each in found[what])
        setattr(place, what, "\n".join(each for each in things if not _is_nothing(each)))
    return place, found.get("exits")


def _is_nothing(text: str) -> bool:
    return text.casefold().strip(".") in ("", "none", "nothing", "-", "–", "—")


def _join(site: SiteDraft, listed: dict[str, list[str] | None]) -> None:
    """Prose is read only where no exits are listed."""
    finder, ends = exits.Finder(site.places), dict[str, list[ExitDraft]]()
    for place in site.places:
        if (lines := listed[place.key]) is None:
            ends[place.key] = finder.in_prose(place.key, f"{place.players}\n{place.gm}")
            continue
        ends[place.key], unread = finder.listed(place.key, lines)
        for each in unread:
            site.warnings.append(
                f"In {place.key}, “{excerpt(each, 60)}” leads to no place in this key. "
                "It is kept in your words."
            )
        kept = (f"A way on: {each}" for each in unread)
        place.gm = _text([place.gm, "", *kept])
    site.exits = exits.joined(ends)
    for way in site.exits:
        del way.path[MAX_BENDS:]


def _doubts(place: PlaceDraft) -> Iterator[str]:
    for line in place.loot.splitlines():
        try:
            read_gear(line)
        except Refusal as refusal:
            yield f"In {place.key}, “{excerpt(line, 60)}” cannot be read as loot. {refusal}"
    for warning in playable.stat_lines(place.gm).warnings:
        yield f"In {place.key}: {warning}"
