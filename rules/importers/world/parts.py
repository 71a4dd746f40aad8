"""A place's labelled lines: "Read aloud:", "Creatures:", "Exits:". All else is the GM's words."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from rules.importers.world import headings

_LABELS = {
    "players": r"read[- ]?aloud(?: text)?|boxed(?: text)?|(?:for (?:the )?)?players",
    "creatures": r"creatures?|monsters?|foes|enemies|occupants|inhabitants",
    "traps": r"traps?",
    "loot": r"treasures?|loot",
    "exits": r"exits?|connections|leads to",
    "environment": r"environment",
    "travel": r"travel",
}
_ANY = "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
_LABELLED = re.compile(
    rf"(?i) {{0,3}}(?:[-*+•] ++)?([*_]{{0,3}})(?:{_ANY})"
    r"(?:\1 ?::?| ?::? ?\1|(?<=\w)\.?\1(?<=[*_]))(?P<value>.*)"
)
_CALLOUT = re.compile(rf"(?i) {{0,3}}> ?\[!(?:{_LABELS['players']})\][-+]?(.*)")
_SUBHEADING = re.compile(rf"(?i)(?:{_ANY}):?")
APPENDIX = re.compile(
    r"(?i)[*_]{0,3}(?:appendi(?:x|ces)\b.{0,60}|bestiary|(?:new )?monsters|stat blocks"
    r"|(?:wandering|random) (?:monsters|encounters).{0,12})\W{0,3}"
)
_BULLET = re.compile(r"\s*+(?:[-*+•]|[0-9]{1,2}[.)]) ++(.*)")
_QUOTED = re.compile(r" {0,3}> ?(.*)")
_COMMENT = re.compile(r"%%(?>(?:[^%]|%(?!%))*)(?:%%|\Z)|<!--(?>(?:[^-]|-(?!->))*)(?:-->|\Z)")
# "_Lizard_. _Hiding_." says what kind of room it is, and is nothing to play.
_TAGS = re.compile(r"(?:_[^_]++_[.,]? *+){2,}")


def split(lines: Iterable[str]) -> dict[str, list[str]]:
    """By label, and under "gm" whatever has none."""
    parts: dict[str, list[str]] = defaultdict(list)
    rest = deque(lines)
    while rest:
        line = rest.popleft()
        if callout := _CALLOUT.match(line):
            parts["players"] += ["", *filter(None, [callout[1].strip()]), *_quotation(rest)]
        elif not (labelled := _labelled(line)):
            parts["gm"].append(unescaped(line))
        elif labelled[1]:
            parts[labelled[0]] += [
                *[""] * (labelled[0] == "players"),
                _unwrapped(labelled[1], rest),
            ]
        else:
            parts[labelled[0]] += _block(rest, as_written=labelled[0] == "players")
    told = "\n".join(parts["players"])
    parts["gm"] += _COMMENT.findall(told)
    parts["players"] = [_COMMENT.sub("", told)]
    return parts


def is_special(line: str) -> bool:
    """It would be read as more than words."""
    bare = line.lstrip("\\")
    level = headings.heading(bare)[0]
    is_heading = level in (1, 2) or (level and headings.opening(bare))
    is_marked = bare.startswith("<!-- map") or APPENDIX.fullmatch(bare.strip())
    return bool(is_heading or is_marked or _CALLOUT.match(bare) or _labelled(bare))


def _opens(line: str) -> bool:
    return line.startswith(("#", "|", ">")) or is_special(line)


def unescaped(line: str) -> str:
    return line[1:] if line.startswith("\\") and is_special(line) else line


def _labelled(line: str) -> tuple[str, str] | None:
    level, words = headings.heading(line)
    if not (found := _SUBHEADING.fullmatch(words) if level else _LABELLED.match(line)):
        return None
    value = "" if level else found["value"].strip()
    label = next(name for name in _LABELS if found[name])
    return None if _TAGS.fullmatch(value) and label != "players" else (label, value)


def _unwrapped(value: str, rest: deque[str]) -> str:
    """A PDF breaks a sentence anywhere."""
    pieces, depth = [value], value.count("(") - value.count(")")
    while rest and (line := rest[0].strip()) and not (_BULLET.match(line) or _opens(line)):
        is_cut = line[0].islower() and not pieces[-1].endswith((".", "!", "?", "”", '"'))
        if not (is_cut or depth > 0 or pieces[-1].endswith(",")):
            break
        pieces.append(rest.popleft().strip())
        depth += line.count("(") - line.count(")")
    return " ".join(pieces)


def _quotation(rest: deque[str]) -> Iterator[str]:
    """Up to its end, or to a callout of another kind."""
    while rest and (found := _QUOTED.match(rest[0])) and not re.match(r"[> ]*+\[!", found[1]):
        rest.popleft()
        yield found[1]


def _block(rest: deque[str], *, as_written: bool) -> list[str]:
    """What stands under a label that is alone on its line: a quotation, a list or one sentence."""
    while rest and not rest[0].strip():
        rest.popleft()
    if rest and _QUOTED.match(rest[0]):
        return ["", *_quotation(rest)]
    items: list[str] = []
    indent = len(rest[0]) - len(rest[0].lstrip()) if rest else 0
    while rest and (found := _BULLET.match(rest[0])) and not _labelled(rest[0]):
        if rest[0][:indent].strip():
            break
        items.append(rest.popleft() if as_written else (rest.popleft() and found[1]))
    if not items and rest and not _opens(rest[0]):
        items.append(_unwrapped(rest.popleft().strip(), rest))
    return items
