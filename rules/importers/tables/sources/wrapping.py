"""Rows that a page broke over several lines, with page numbers and running heads among them."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise, zip_longest

from rules.engine.library.tables import MAX_TEXT
from rules.importers.tables import spans, titles
from rules.importers.tables.finding.columns import Record
from rules.importers.tables.markers import Item

_PAGE_NUMBER = re.compile(
    r"\W{0,3}(?:(?:page|p|pg|seite|página|pagina)\.? ?)?\d{1,4}"
    r"(?: ?(?:of|/) ?\d+)?[ \-–—|•)\]]{0,3}",
    re.IGNORECASE,
)
_RUNNING_HEAD = re.compile(
    r"\d{1,4} ?[|•·] .{1,60}|.{1,60} [|•·] ?\d{1,4}"
    r"|(?i:chapter|kapitel|chapitre|cap[ií]t[uo]lo) .{1,60}"
    r"|.{0,60}(?i:\(cont(?:inued|\.|['’]d)?\)|^continued\b.*)|©.*"
)
_UNFINISHED = re.compile(
    r"(?:[,;(\u00ad]|\w-|\b(?:the|an?|of|to|and|or|with|in|by|for|from|is|are|its|his|their"
    r"|de[rmns]?|die|das|eine?[mnrs]?|und|mit|von|l[ae]s?|du|et|el|los|del|y|il|di|un[ae]?|con))$"
)
# Words that are more often joined to another than broken.
_COMPOUND = re.compile(
    r"(?:(?:\d|\w-\w+|\b(?:half|self|well|ill|non|one|two|three|four|five|six|ten|many|long))- \w"
    r"|- (?:like|headed|eyed|legged|shaped|sized|handed|foot|ridden|covered|filled|stained)\b)",
    re.IGNORECASE,
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def joined(lines: Sequence[str]) -> str:
    text = reduce(_join, filter(None, lines), "")
    return _LIGATURE.sub(lambda pair: unicodedata.normalize("NFKC", pair[0]), text)


def text_of(row: Sequence[Item]) -> str:
    """All that follows a row's roll."""
    return joined([row[0].text, *(item.whole for item in row[1:])])


def with_rolls_on_top(items: Sequence[Item], places: Sequence[int]) -> tuple[list[Item], list[int]]:
    """A roll that is printed halfway down its row is copied from there, in mid-sentence."""
    moved, tops = list(items), []
    for before, n, after in zip([-1, *places], places, [*places[1:], len(items)], strict=False):
        top, row = n, items[n:after]
        if text_of(row[:2])[:1].islower():
            starts = (m for m in range(n - 1, before, -1) if not items[m].whole[0].islower())
            top = next(starts, n)
            is_title = titles.split(items[top].whole).dice and top == 0
            if not 0 < n - top < len(row) or is_title or items[n - 1].whole[-1] in ".:":
                return list(items), list(places)
            moved[top] = row[0]._replace(number=items[top].number, text=items[top].whole)
            moved[n] = Item(row[0].number, row[0].text, after_blank=False)
        tops.append(top)
    kept = [n for n, item in enumerate(moved) if item.whole]
    return [moved[n] for n in kept], [bisect_left(kept, top) for top in tops]


def rejoined(records: Sequence[Record]) -> list[Record]:
    """In cells, a long result may go on in the row below, which then has no roll of its own."""
    whole: list[Record] = []
    for row, below in pairwise([*records, Record(range(0), [])]):
        if whole and _is_rest(whole[-1], row, below):
            last = whole.pop()
            cells = [*map(joined, zip_longest(last.cells, row.cells, fillvalue=""))]
            row = Record(range(last.lines.start, row.lines.stop), cells)
        whole.append(row)
    return whole


def _is_rest(last: Record, row: Record, below: Record) -> bool:
    if row.cell(0) or not last.roll(0) or len(last.text) > MAX_TEXT:
        return False
    none_is_missing = spans.is_run([last.roll(0), below.roll(0)]) or not below.cell(0)
    parts = [(last.cell(n), cell) for n, cell in enumerate(row.cells) if cell]
    return none_is_missing and all(
        is_unfinished(start) or (start[:1].isupper() and rest[0].islower()) for start, rest in parts
    )


def runs_on(line: str) -> bool:
    """Whether its first word is in lower case."""
    return next(filter(str.isalpha, line), "").islower()


def is_unfinished(line: str) -> bool:
    return bool(_UNFINISHED.search(line[-20:]))


def is_page_number(line: str) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(line))


def headers_and_footers(items: Sequence[Item], rows: set[int]) -> set[int]:
    """The places of the lines that belong to the page, and not to the table."""
    others = {n: item.whole for n, item in enumerate(items) if n not in rows}
    numbers = {n for n, line in others.items() if is_page_number(line)}
    seen = Counter(re.sub(r"\d", "", line) for line in others.values())
    shouts = sum(item.whole.isupper() for item in items) * 2 > len(items)
    title = {item.whole for item in items[: min(rows)]}
    found = numbers | {n for n, line in others.items() if line in title}
    for n, line in others.items():
        is_short = len(line) < 60 and not runs_on(line) and not line.endswith((".", "!", "?"))
        is_repeat = seen[re.sub(r"\d", "", line)] > 1 and n - 1 not in rows
        is_head = (line.isupper() and not shouts) or is_repeat or _is_beside(items, n, numbers)
        # A row that breaks off needs one of the lines below it.
        is_needed = n + 1 not in others and is_unfinished(_last_kept(items, n, found))
        if _RUNNING_HEAD.fullmatch(line) or (is_short and is_head and not is_needed):
            found.add(n)
    return found


def _is_beside(items: Sequence[Item], n: int, numbers: set[int]) -> bool:
    return n - 1 in numbers or (n + 1 in numbers and not items[n + 1].after_blank)


def _last_kept(items: Sequence[Item], n: int, dropped: set[int]) -> str:
    kept = (items[each].whole for each in range(n - 1, max(n - 6, -1), -1) if each not in dropped)
    return next(kept, "")


def _join(text: str, line: str) -> str:
    if text.endswith("\u00ad"):
        return text[:-1] + line
    if not re.search(r"\w[-‐]$", text[-2:]) or re.match(r"(?:and|or|und|oder) ", line):
        return f"{text} {line}".lstrip()
    seam = f"{text.rpartition(' ')[2]} {line.partition(' ')[0]}"
    is_broken = line[0].islower() or (text[-2].isupper() and line[:2].isupper())
    return (text[:-1] if is_broken and not _COMPOUND.search(seam) else text) + line
