"""Text with several rows on a line: a table run into a sentence, or columns copied side by side."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from rules.engine import dice
from rules.importers.tables import markers, spans, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.coverage import MOST_NAMED
from rules.importers.tables.draft import MAX_ROWS
from rules.importers.tables.markers import Item, Marker
from rules.importers.tables.sources import numbering

_MOST_COLUMNS = 10
# Enough for the longest table on one line. What follows is then refused as too long a row.
_MOST_MARKERS = 2 * MAX_ROWS
# For a line's place, the markers at which to cut it.
_Cuts = dict[int, list[Marker]]


def spread(items: Sequence[Item], reading: Reading) -> tuple[list[Item], list[str]]:
    """An item for each row, and warnings."""
    found = _markers(items)
    if not any(marker.start for line in found for marker in line):
        return list(items), []
    folded, run = _folded(items, found), _run(items, found)
    options = {"one": "One row"}
    if folded:
        options["folded"] = "Columns side by side"
    if run:
        options["run"] = "Rows run together"
    is_folded = _is_folded(folded)
    if is_folded and _is_borne_out(items, folded):
        guess = "folded"
    else:
        guess = "run" if _is_run(run, items) else "one"
    way = reading.decide("crowded", "A line holds", options, guess)
    if way == "folded":
        loose = [n for n in range(min(folded), max(folded)) if n not in folded]
        return _by_column(items, folded), _doubts(items, [*loose, *_ambiguous(found, folded)])
    if way == "run":
        return list(_in_turn(items, run)), _doubts(items, _ambiguous(found, run))
    if is_folded and not reading.answer("crowded"):
        return list(items), ["Each line was read as one row, but may hold two."]
    return list(items), []


def looks_folded(items: Sequence[Item]) -> bool:
    return _is_folded(_folded(items, _markers(items)))


def _markers(items: Sequence[Item]) -> list[list[Marker]]:
    return [list(islice(markers.within(item.whole), _MOST_MARKERS)) for item in items]


def _folded(items: Sequence[Item], found: Sequence[list[Marker]]) -> _Cuts:
    """Each further column opens on the first line, and its rolls follow each other downward."""
    places = [n for n in numbering.rolls(items) if found[n] and not found[n][0].start]
    cuts = {n: found[n][:1] for n in places}
    column = [line[0] for line in cuts.values()]
    for _ in range(_MOST_COLUMNS if places else 0):
        openers = (each for each in found[places[0]][:50] if each.start > column[0].start)
        columns = [_column(each, found, cuts) for each in openers if _opens(each, column)]
        columns = [each for each in columns if each[1:] or each[0].span.low > column[0].span.low]
        if not (column := max(columns, key=lambda c: (len(c), c[0].case), default=[])):
            break
        for n, marker in zip(places, column, strict=False):
            cuts[n].append(marker)
    return cuts if places and cuts[places[0]][1:] else {}


def _opens(marker: Marker, before: Sequence[Marker]) -> bool:
    starts_over = marker.span.low == before[0].span.low and len(before) > 1
    return marker.style == before[0].style and (
        starts_over or spans.follows(before[-1].span, marker.span)
    )


def _column(first: Marker, found: Sequence[list[Marker]], cuts: _Cuts) -> list[Marker]:
    column = [first]
    for n in list(cuts)[1:]:
        later = [each for each in found[n] if each.start > cuts[n][-1].start]
        if not (marker := _next(column[-1], later)):
            break
        column.append(marker)
    return column


def _next(last: Marker, among: Sequence[Marker]) -> Marker | None:
    """Of two that fit, as in "Bag of 4 nails 4 Dice", the one before a capital."""
    fitting = [m for m in among if m.style == last.style and spans.follows(last.span, m.span)]
    # On a d66, 21 follows 16, but not where there is a 17.
    nearest = [m for m in fitting if m.span.low == last.span.high + 1 and m.case >= 0]
    return max(nearest or fitting, key=lambda marker: marker.case, default=None)


def _is_folded(cuts: _Cuts) -> bool:
    second = [line[1] for line in cuts.values() if line[1:]]
    return len(second) > 1 and len(second) * 2 >= len(cuts) and _look_alike(cuts)


def _is_borne_out(items: Sequence[Item], cuts: _Cuts) -> bool:
    """In "1 Rat 4 HP / 2 Orc 5 HP" the second numbers run in order by chance."""
    first = min(cuts)
    left, right = cuts[first][:2]
    if left.style or (first and _heads(items[first - 1], len(cuts[first]))):
        return True
    named = titles.split(items[first - 1].whole).dice if first else ""
    has_room = not named or dice.parse(named).high >= right.span.low
    words = {piece.text for n, line in cuts.items() for piece in _pieces(items[n], line)[1:]}
    return right.span.low > left.span.low and has_room and len(words) > 1


def _look_alike(cuts: _Cuts) -> bool:
    """ "1 Gain 4 coins" is no two rows, since one has a capital and the other has not."""
    every = [marker for line in cuts.values() for marker in line]
    inner = [marker for marker in every if marker.start]
    is_mixed = every[0].case >= 0 and sum(marker.case for marker in inner) < 0
    return bool(every[0].style) or not is_mixed


def _run(items: Sequence[Item], found: Sequence[list[Marker]]) -> _Cuts:
    """The rolls that follow each other in reading order, from each that could open a table."""
    every = [(n, marker) for n, line in enumerate(found) for marker in line]
    cuts: _Cuts = {}
    awaited = None
    for at, (n, marker) in enumerate(every):
        is_free = not awaited and n not in cuts
        if marker is awaited or (is_free and _is_first(items[n], marker, 2 if cuts else 11)):
            cuts.setdefault(n, []).append(marker)
            near = [(m, each) for m, each in every[at + 1 : at + 6] if m < n + 4]
            beside = [each for m, each in near if m == n and each.case >= 0]
            anywhere = [each for m, each in near if m == n or _is_open(found[m], marker)]
            awaited = _next(marker, beside) or _next(marker, anywhere)
    return cuts if any(line[1:] for line in cuts.values()) else {}


def _is_open(line: Sequence[Marker], last: Marker) -> bool:
    """A line on which the rolls start over is another table's."""
    is_alike = last.style and line[0].style == last.style
    return not (is_alike and line[0].span.low <= last.span.low)


def _is_first(item: Item, marker: Marker, highest: int) -> bool:
    if not marker.start:
        return marker.span.low <= highest
    named = titles.split(item.whole[: marker.start]).dice
    return marker.span.low <= (dice.parse(named).low if named else 1) and not item.span


def _is_run(cuts: _Cuts, items: Sequence[Item]) -> bool:
    every = [marker for line in cuts.values() for marker in line]
    if not cuts or not _look_alike(cuts):
        return False
    # A row with a little table of its own is followed by rows that are no part of that run.
    rows = [n for n in numbering.rolls(items) if items[n].style == every[0].style]
    strays = [n for n in rows if n not in cuts or cuts[n][0].start]
    if any(items[n].is_sure or items[n].text[:1].isupper() for n in strays):
        return False
    # "Level 1 Level 2" is a header, since its last number has no result.
    first, below = items[min(cuts)], items[min(cuts) + 1 :][:1]
    if spans.parse(first.whole[cuts[min(cuts)][-1].start :]) and any(item.span for item in below):
        return False
    inner = sum(bool(marker.start) for marker in every)
    lead_in = first.whole[: every[0].start].strip()
    is_introduced = not lead_in or lead_in.endswith(":") or titles.split(lead_in).dice
    is_sure = all(marker.style or marker.span.low < marker.span.high for marker in every)
    return bool(is_introduced) and inner * 3 >= len(every) and (inner > 1 or is_sure)


def _pieces(item: Item, cuts: Sequence[Marker]) -> list[Item]:
    starts = [marker.start for marker in cuts]
    texts = [item.whole[start:end] for start, end in pairwise([*starts, len(item.whole)])]
    tidy = [re.sub(r"(?:[,;|•·/] ?(?:or|and)?| or)$", "", text.strip()).strip() for text in texts]
    plain = item._replace(after_blank=False, is_bulleted=False)
    pieces = [markers.marked(plain._replace(whole=text)) for text in tidy]
    return [piece._replace(is_sure=True, style="|") for piece in pieces]


def _in_turn(items: Sequence[Item], cuts: _Cuts) -> Iterator[Item]:
    for n, item in enumerate(items):
        before = item.whole[: cuts[n][0].start] if n in cuts else item.whole
        if before := before.strip().rstrip(",;" if n in cuts else ""):
            yield item._replace(whole=before, span=None)
        yield from _pieces(item, cuts.get(n, []))


def _by_column(items: Sequence[Item], cuts: _Cuts) -> list[Item]:
    """A line among the rows stays under the first column, since nothing says whose it is."""
    first, last = min(cuts), max(cuts)
    pieces: dict[int, Sequence[Item | None]] = {n: _pieces(items[n], cuts[n]) for n in cuts}
    heads = _heads(items[first - 1], len(cuts[first])) if first else []
    spread = list(items[: first - 1 if heads else first])
    if heads and (named := titles.split(heads[0].whole).dice):
        # Below the end of a shorter table on the left, a line opens with the next one's row.
        top, is_apart = dice.parse(named).high, cuts[first][1].span.low == cuts[first][0].span.low
        below = [n for n, line in cuts.items() if is_apart and line[0].span.low > top]
        pieces |= {n: [None, *pieces[n]] for n in below}
    for column, opener in enumerate(cuts[first]):
        if heads and (not column or opener.span.low == cuts[first][0].span.low):
            spread.append(heads[column])
        for n in range(first, last + 1):
            rest = [] if column else [items[n]._replace(span=None)]
            spread += filter(None, pieces[n][column : column + 1]) if n in pieces else rest
    return [*spread, *items[last + 1 :]]


def _heads(item: Item, columns: int) -> list[Item]:
    """ "d6 Tool d6 Colour" has a header for each column."""
    words = item.whole.split()
    starts = [n for n, word in enumerate(words) if titles.is_dice(word) or word == words[0]]
    if len(starts) != columns:
        return []
    return [item._replace(whole=" ".join(words[a:b])) for a, b in pairwise([*starts, len(words)])]


def _ambiguous(found: Sequence[list[Marker]], cuts: _Cuts) -> Iterator[int]:
    """The lines that have a roll twice, and could as well be cut at the other."""
    for n, line in cuts.items():
        seen = Counter((each.span, each.style) for each in found[n][1:] if each.case >= 0)
        if any(seen[cut.span, cut.style] > 1 for cut in line[1:]):
            yield n


def _doubts(items: Sequence[Item], places: Iterable[int]) -> list[str]:
    return [
        f"Line {items[n].number} could be shared between its rows another way. Check them."
        for n in sorted({*places})[:MOST_NAMED]
    ]
