"""Numbered, bulleted and plain lists, as pasted from a book, a blog or a note."""

import re
from collections.abc import Iterator, Sequence

from rules.importers import columns, draft, markers, spans, titles
from rules.importers.coverage import some
from rules.importers.draft import Entry, LeftOut, Sketch
from rules.importers.markers import Item
from rules.importers.source import Line

# Unmarked lines that are longer than this on average are paragraphs.
PROSE = 150
TITLE_LINES = 3


def read(lines: Sequence[Line], *, only_with_dice: bool = False) -> Iterator[Sketch]:
    """In a note that has proper tables, a list is more likely steps unless it names its dice."""
    items = [item for item in markers.read(lines) if re.search(r"[^-=_*~`#|+\s]", item.whole)]
    sections = [(section, _is_numbered(section)) for section in _sections(items)]
    any_marked = any(numbered for _, numbered in sections) or any(i.is_bulleted for i in items)
    for section, numbered in sections:
        if numbered:
            blocks = spans.split_at_restarts(section, [item.span for item in section])
            sketches = [_numbered(block) for block in blocks]
        else:
            sketches = [_plain(section, must_be_marked=any_marked)]
        yield from (each for each in sketches if each.dice or not only_with_dice)


def _sections(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Split at headings, unless the numbering carries on below them."""
    start = 0
    for index in range(1, len(items)):
        item, before = items[index], items[index - 1]
        after = items[index + 1].span if index + 1 < len(items) else None
        carries_on = before.span and after and after.low == before.span.high + 1
        # "d6 Smells" opens another list only if it stands apart: it could also be a row.
        stands_apart = item.after_blank and not before.after_blank and index > start + 2
        is_title = stands_apart and not after and _has_dice(item) and _has_dice(items[start])
        is_description = index == start + 1 and _has_dice(before) and not before.is_heading
        if (item.is_heading or is_title) and not carries_on and not is_description:
            yield items[start:index]
            start = index
    if items:
        yield items[start:]


def _has_dice(item: Item) -> bool:
    return not item.is_bulleted and bool(titles.split(item.whole).dice)


def _is_numbered(section: Sequence[Item]) -> bool:
    marked = [item for item in section if item.span]
    if not marked or _is_all_ones(marked):
        return False
    sure = sum(item.is_sure for item in marked)
    is_most = len(marked) * 2 > len(section) - section.index(marked[0])
    if len(marked) == 1:
        return bool(sure) and is_most and (len(section) == 1 or _has_dice(section[0]))
    in_order = spans.runs_on(list({item.span for item in marked if item.span}))
    if in_order:
        # Copied from a web page, each number can be on a line of its own.
        return sure > 1 or is_most or not any(item.text for item in marked)
    return is_most and (sure > 1 or (marked[0].is_sure and marked[0].whole[0] in "01"))


def _is_all_ones(marked: Sequence[Item]) -> bool:
    """Markdown numbers a list by itself, so people write "1." on every line."""
    return len(marked) > 1 and all(item.whole.startswith("1. ") for item in marked)


def _numbered(block: Sequence[Item]) -> Sketch:
    first = _first_row(block)
    title = titles.choose([item.line for item in block[:first]])
    sketch = Sketch(name=title.name, dice=title.dice, used=set(title.lines))
    rows: list[list[Item]] = []
    is_open = False
    for index, item in enumerate(block[first:], first):
        if item.span and not (
            rows and _is_wrapped(rows[-1][0], item, block[index + 1 : index + 2])
        ):
            rows.append([item])
            is_open = True
        elif is_open := is_open and _continues(rows[-1], item):
            rows[-1].append(item)
    for head, *rest in rows:
        text = " ".join([head.text, *(item.whole for item in rest)]).strip()
        if text and head.span:
            sketch.entries.append(Entry(f"Line {head.number}", head.span, text))
            sketch.used.update(item.number for item in (head, *rest))
        else:
            sketch.left_out.append(LeftOut(head.number, head.whole, "has no result"))
    sketch.warnings = draft.warn_of_lost_rows([f"line {each.line}" for each in sketch.left_out])
    wrapped = (item for head, *rest in rows if head.text for item in rest)
    if doubtful := [f"line {item.number}" for item in wrapped if not item.whole[0].islower()]:
        sketch.warnings.append(f"Read as the rest of the row above: {some(doubtful)}.")
    return sketch


def _first_row(block: Sequence[Item]) -> int:
    """A title can open with a number too: "100 Trinkets"."""
    first, *later = [index for index, item in enumerate(block) if item.span]
    head, second = block[first], block[later[0]].span if later else None
    is_title = head.span and second and not head.is_sure and second.low == 1 < head.span.low
    return later[0] if is_title else first


def _is_wrapped(above: Item, item: Item, below: Sequence[Item]) -> bool:
    """Whether a line's number is only where a sentence happened to break."""
    if item.is_sure or not item.span or not above.span or item.span.top:
        return False
    expected = above.span.high + 1
    resumes = any(each.span and each.span.low == expected for each in below)
    return item.span.low != expected and (resumes or above.whole.split()[0].endswith((".", ")")))


def _continues(row: Sequence[Item], item: Item) -> bool:
    if item.is_heading or item.whole.startswith("^"):
        return False
    is_awaited = len(row) == 1 and not row[0].text
    return is_awaited or not item.after_blank or item.whole[0].islower()


def _plain(section: Sequence[Item], *, must_be_marked: bool) -> Sketch:
    all_ones = _is_all_ones([item for item in section if item.span])
    marked = [item for item in section if item.is_bulleted or (all_ones and item.span)]
    start = section.index(marked[0]) if marked else _title_length(section)
    title = titles.choose([item.line for item in section[:start]])
    rows = marked or [item for item in section[start:] if not item.whole.startswith("^")]
    is_prose = must_be_marked or sum(len(item.whole) for item in rows) > PROSE * len(rows)
    if len(rows) < 2 or (is_prose and not marked and not title.dice):
        return Sketch()
    entries = [
        Entry(f"Line {item.number}", span, (all_ones and item.text) or _unquoted(item.whole))
        for item, span in zip(rows, draft.numbering(len(rows), title.dice), strict=True)
    ]
    sketch = Sketch(title.name, dice=title.dice, entries=entries)
    sketch.used = {*title.lines, *(item.number for item in rows)}
    if not all_ones and all(item.span for item in rows):
        sketch.warnings.append("The numbers do not run in order, so they were read as text.")
    return sketch


def _title_length(section: Sequence[Item]) -> int:
    """How many lines are above the rows, where nothing marks the rows."""
    for index, item in reversed(list(enumerate(section[:TITLE_LINES]))):
        if item.is_heading or _names_its_dice(section, index):
            return index + 1
    first, *rest = section
    if first.whole.endswith(":") or columns.role(first.whole) is columns.Role.RESULT:
        return 1
    blanks = [index for index, item in enumerate(section) if index and item.after_blank]
    is_set_apart = blanks and max(blanks[0], len(blanks)) * 2 <= len(rest)
    return blanks[0] if is_set_apart and blanks[0] <= TITLE_LINES else 0


def _names_its_dice(section: Sequence[Item], index: int) -> bool:
    """Tell the title "d4 Smells" from the row "d4 rats"."""
    item, below = section[index], section[index + 1 :]
    title = titles.split(item.whole)
    if not title.dice:
        return False
    fits = bool(draft.one_total_each(len(below), title.dice))
    is_alone = not any(map(_has_dice, below))
    if index:
        return fits and (item.after_blank or not title.name or not item.whole[0].isdigit())
    return fits or (is_alone and (not title.name or not item.whole[0].isdigit()))


def _unquoted(text: str) -> str:
    """A spreadsheet with one column is saved as a plain list, with quotes around any comma."""
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*+"', text) and ("," in text or '""' in text[1:-1])
    return text[1:-1].replace('""', '"').strip() if is_quoted else text
