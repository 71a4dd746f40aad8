"""Text with no cells, as pasted from a book, a blog or a note: which kind of list each part is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rules.engine.words import excerpt
from rules.importers.source import Line
from rules.importers.tables import markers, spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.draft import Sketch
from rules.importers.tables.finding import tables
from rules.importers.tables.finding.block import Block
from rules.importers.tables.markers import Item
from rules.importers.tables.sources import aligned, crowded, numbered, numbering, run_in, unnumbered
from rules.importers.tables.sources.unnumbered import has_dice

_BLOCK_ID = re.compile(r"(?:^| )\^([\w-]++)$")
_FACE = re.compile(rf"[⚀-⚅①-⑳](?:{spans.DASH}[⚀-⚅①-⑳])?")
_LEADER = re.compile(r"(?<=\d) ?(?>(?:[.·] ?){4,})|(?<![.·])(?<![.·] )(?>(?:[.·] ?){4,})(?=\d\S*$)")
_SENTENCE_END = re.compile(r"[.:?!][\"”’)]?$")


def read(
    lines: Sequence[Line], reading: Reading, *, only_with_dice: bool = False
) -> Iterator[Sketch]:
    """In a note that has proper tables, `only_with_dice` passes over lists that look like steps."""
    lines = [Line(number, _undecorated(text)) for number, text in lines]
    items = [item for item in markers.read(lines) if re.search(r"[^-=_*~`#|+\s]", item.whole)]
    sections = [
        _without_id(part) for section in _sections(items) for part in _folded_apart(section)
    ]
    are_numbered = (_is_numbered(section, numbering.rolls(section)) for section, _ in sections)
    any_marked = any(item.is_bulleted for item in items) or (
        len(sections) > 1 and any(are_numbered)
    )
    written = dict(lines)
    for section, named in sections:
        own = reading.of(item.whole for item in section[:3])
        must_be_marked = (any_marked or only_with_dice) and not named
        for block in list(_blocks(section, written, must_be_marked, own)):
            if named:
                block = replace(block, ids=[named.text], frame=block.frame | {named.number})
            if not block.records:
                yield Sketch(left_out=list(block.left_out))
            elif not only_with_dice or _is_wanted(block, own):
                yield from tables.find(block, own)
            else:
                yield Sketch(questions=own.questions[-1:])


def _undecorated(text: str) -> str:
    """With digits for a die's face, and without the dots that lead from a roll to its result."""
    return _LEADER.sub(" ", _FACE.sub(lambda face: f"{spans.digits(face[0])} ", text))


def _blocks(
    section: Sequence[Item], written: dict[int, str], must_be_marked: bool, reading: Reading
) -> Iterator[Block]:
    if not section:
        return
    raw = [Line(each.number, written[each.number]) for each in section]
    if block := aligned.block(raw) or run_in.block([item.line for item in section]):
        yield block
        return
    body = section[1:] if section[0].is_heading else section
    if body and all(map(unnumbered.in_a_line, body)):
        yield from filter(None, map(unnumbered.in_a_line, body))
        return
    spread, warnings = crowded.spread(section, reading)
    places = numbering.rolls(spread)
    is_numbered = _is_numbered(spread, places)
    if len(places) > 1 and not any(spread[n].is_sure for n in places):
        options = ("The numbers that open lines are", "Rolls", "Part of the results")
        is_numbered = reading.either("numbers", *options, is_numbered)
    if not is_numbered:
        yield from unnumbered.blocks(section, must_be_marked, reading)
        return
    for block in numbered.blocks(spread, places, reading):
        doubted = replace(block, warnings=[*warnings, *block.warnings])
        yield run_in.with_results_apart(doubted, reading)


def _is_wanted(block: Block, reading: Reading) -> bool:
    """Steps and advice are sentences, and have no dice."""
    if block.ids or not block.is_plain or titles.choose(block.above).dice:
        return True
    texts = [row.cell(1) for row in block.records]
    sentences = sum(bool(_SENTENCE_END.search(text)) or len(text.split()) > 6 for text in texts)
    is_titled = any(len(line.text.split()) < 7 for line in block.above[-1:])
    has_ranges = any((span := row.roll(0)) and span.low < span.high for row in block.records)
    is_table = has_ranges or (is_titled and len(texts) > 1 and sentences * 2 < len(texts))
    label = f"The list at “{excerpt(texts[0], 30)}”"
    return reading.either(
        f"wanted{reading.of(texts[:3]).key}", label, "Is a table", "Leave it out", is_table
    )


def _sections(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Split at headings, unless the numbering carries on below them, and after block ids."""
    start = 0
    for index in range(1, len(items)):
        if _BLOCK_ID.search(items[index - 1].whole) or _opens_section(items, index, start):
            yield items[start:index]
            start = index
    if items:
        yield items[start:]


def _folded_apart(items: Sequence[Item]) -> list[Sequence[Item]]:
    """A folded table is unfolded on its own: it ends at a title where the rolls start over."""
    rows = [(n, item.span.low) for n, item in enumerate(items) if item.span]
    cuts = [
        numbered.title_start(items, last, first)
        for (last, _), (first, low) in pairwise(rows)
        if first > last + 1 and low <= rows[0][1]
    ]
    parts = [items[start:end] for start, end in pairwise([0, *cuts, len(items)])]
    return parts if cuts and any(map(crowded.looks_folded, parts)) else [items]


def _opens_section(items: Sequence[Item], index: int, start: int) -> bool:
    item, before = items[index], items[index - 1]
    below = items[index + 1] if index + 1 < len(items) else None
    after = below.span if below else None
    if before.span and after and spans.follows(before.span, after):
        return False
    if index == start + 1 and has_dice(before) and not before.is_heading:
        return False
    # "d6 Smells" opens another list only if it stands apart: it could also be a row.
    stands_apart = item.after_blank and not before.after_blank and index > start + 2
    is_title = stands_apart and not after and has_dice(item) and has_dice(items[start])
    follows_bullet = any(each.is_bulleted for each in items[max(start, index - 3) : index])
    among_bullets = follows_bullet and not item.is_bulleted and below and below.is_bulleted
    is_label = among_bullets and not after and (item.after_blank or item.whole.endswith(":"))
    is_fresh = (
        after and after.low <= 2 and not item.span and (item.after_blank or item.whole[0] in "dD")
    )
    return bool(item.is_heading or is_title or is_label or (is_fresh and _ends_rows(before, item)))


def _ends_rows(before: Item, item: Item) -> bool:
    """A title with dice, right below a row and above a first roll."""
    return bool((before.span or before.is_bulleted) and before.text and has_dice(item))


def _without_id(section: Sequence[Item]) -> tuple[Sequence[Item], Line | None]:
    """Obsidian's `^id` stands below a list, or at the end of its last line."""
    *most, last = section
    if not (found := _BLOCK_ID.search(last.whole)):
        return section, None
    rest = markers.marked(last._replace(whole=last.whole[: found.start()]))
    return [*most, rest] if rest.whole else most, Line(last.number, found[1])


def _is_numbered(section: Sequence[Item], places: Sequence[int]) -> bool:
    marked = [section[n] for n in places]
    if not marked or unnumbered.is_all_ones([item for item in section if item.span]):
        return False
    sure = sum(item.is_sure for item in marked)
    is_most = len(marked) * 2 > len(section) - places[0]
    if len(marked) == 1:
        return bool(sure) and is_most and (len(section) == 1 or has_dice(section[0]))
    found = [item.span for item in marked if item.span]
    if spans.runs_on(list(set(found))):
        is_whole = spans.is_run(found) and found[0].low == 1 and (found[2:] or places[0] == 1)
        # Copied from a web page, each number can be on a line of its own.
        return sure > 1 or is_most or bool(is_whole) or not any(item.text for item in marked)
    return is_most and (sure > 1 or (marked[0].is_sure and marked[0].whole[0] in "01"))
