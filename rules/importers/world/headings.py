"""Which lines of a key open a place: "## 3. Crypt", "**Room 3: Crypt**", "A3 - Crypt"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.importers import markup, source

KEY = r"(?:[A-Z]{1,2}[-.]?)?[0-9]{1,4}[a-zA-Z]?(?:[-–.&/][0-9]{1,3}[a-z]?)?"
NOUN = r"(?i:room|area|hex|location|place|chamber)"

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]++(.*)")
_BOLD = re.compile(r" {0,3}(?:[-*+] )?(\*\*|__)((?:(?!\1).){1,120})\1[.:]?[ \t]*+(.*)")
_MARK = r"[ \t]{0,3}(?:[.):|]|[-–—]{1,2})[ \t]++|[.):](?=[A-Z][a-z])|[–—]|\t"
_KEYED = re.compile(
    rf"(?:({NOUN}) ?#?)?[#(\[]?({KEY}|[A-Z](?=[.)] |$))\]?(?:({_MARK})|[.):]?$| )(.*)"
)
_DICE = re.compile(r"(?i)[0-9]*d[0-9]*")
_SAFE = re.compile(r"(?i) ?[(\[]safe[)\]]")
_RUN_IN = re.compile(r"([^.:!?–—]{1,60}?)(?:[.:]| [-–—]|[–—]) ++(\S.*)")
_SENTENCE_OPENING = re.compile(r"(?:An?|Some|This|There|It|Two|Three|[0-9]+) [a-z]")
_LONGEST_NAME = 6


@dataclass(frozen=True)
class Opening:
    # Of its line, from 0.
    index: int
    key: str
    name: str
    safe: bool
    # What follows the name on that line.
    rest: str
    # A Markdown heading's, or 0.
    level: int
    style: tuple[object, ...]

    @property
    def number(self) -> int:
        return int(found[0]) if (found := re.search("[0-9]+", self.key)) else ord(self.key[0])


def heading(line: str) -> tuple[int, str]:
    """Its level and its words, or 0 for any other line."""
    found = _HEADING.match(line)
    return (len(found[1]), plain(found[2][:400].rstrip("# \t"))) if found else (0, "")


def plain(text: str) -> str:
    return source.one_line(markup.from_markdown(text))


def find(lines: Sequence[str]) -> list[Opening]:
    """Those of the one style that the key's places are written in."""
    styles: dict[object, list[Opening]] = defaultdict(list)
    for each in filter(None, map(opening, lines, range(len(lines)))):
        styles[each.style].append(each)
    headed = _without_chapters(styles.pop(("heading",), []))
    bold = styles.pop(("bold",), [])
    for marked in (headed, bold):
        if len(marked) > 1:
            return marked
    others = (_without_lists(each, lines) for each in styles.values())
    best = max(others, key=lambda found: _weight(found, lines), default=[])
    return headed or bold or best if len(best) < 2 or headed else best


def opening(line: str, index: int = 0) -> Opening | None:
    level, words = heading(line)
    bold = None if level else _BOLD.match(line)
    written = words if level else plain(bold[2]) if bold else line.strip()
    if not (found := _KEYED.match(written)):
        return None
    (noun, _, mark, name), key = found.groups(), found[2].replace("–", "-")
    if not (mark or noun) and _DICE.fullmatch(key):
        return None
    if not (level or bold or noun or mark or re.match(r"[A-Z]{3}", name)):
        return None
    if not (mark or noun) and name[:1].islower():
        return None
    name, marked_safe = _SAFE.subn("", name, 1)
    rest, style = "", ("heading",) if level else ("bold",) if bold else ()
    if bold:
        name, rest = (name, bold[3]) if name.strip() else _name_and_rest(bold[3])
    elif not level:
        name, rest = _name_and_rest(name)
    kind = style or (bool(noun), key[0].isalpha(), key.isalpha(), (mark or "").strip() in "-–—")
    name = name.strip(" .:-–—") if not level else name.strip(" :-–—")
    return Opening(index, key, name, bool(marked_safe), rest.lstrip("-–— "), level, kind)


def _name_and_rest(text: str) -> tuple[str, str]:
    """Players see a name, so a sentence is never taken for one."""
    if bold := _BOLD.match(text):
        return plain(bold[2]), bold[3]
    run_in = _RUN_IN.match(text)
    name, rest = (run_in[1], run_in[2]) if run_in else (text, "")
    is_sentence = _SENTENCE_OPENING.match(name) or name[:1].islower()
    most = _LONGEST_NAME - 2 if run_in or name.endswith(".") else _LONGEST_NAME
    return ("", text) if is_sentence or len(name.split()) > most else (plain(name), rest)


def _without_chapters(found: list[Opening]) -> list[Opening]:
    """Numbered chapters stand above the level that most places are at."""
    levels = Counter(each.level for each in found)
    usual = max(levels, key=lambda level: (levels[level], level), default=0)
    keys = {each.key for each in found if each.level == usual}
    return [e for e in found if e.level == usual or (e.level > usual and e.key not in keys)]


def _weight(found: list[Opening], lines: Sequence[str]) -> int:
    """A place with words under it counts for more than a line of a list."""
    gaps = (lines[one.index + 1 : other.index] for one, other in pairwise(found))
    return len(found) + 5 * sum(any(map(str.strip, gap)) for gap in gaps)


def _without_lists(found: list[Opening], lines: Sequence[str]) -> list[Opening]:
    """A table of rumors or a chest's contents is numbered as the places are."""
    runs = list(_runs(found, lines))
    places = [each for run in runs if len(run) == 1 or run[0].number != 1 for each in run]
    if len(places) < 2:
        return max(runs, key=len) if all(run[0].number == 1 for run in runs) else found
    # The first places can be a line each too.
    first = [run for run in runs if len(run) > 1 and run[0].index < places[0].index][-1:]
    return [*(each for run in first if run[-1].number < places[0].number for each in run), *places]


def _runs(found: list[Opening], lines: Sequence[str]) -> Iterator[list[Opening]]:
    """Lines that count on from one another, with nothing between them."""
    run = found[:1]
    for before, each in pairwise(found):
        if each.number != before.number + 1 or any(
            map(str.strip, lines[before.index + 1 : each.index])
        ):
            yield run
            run = []
        run.append(each)
    yield run
