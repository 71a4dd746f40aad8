"""Which of the numbers that open a text's lines are rolls: those that run in order.

Each number gains for looking like the others, and for following the roll before it. The run with
the most to its name is the table, and any other number is where a sentence happened to break.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.engine import dice
from rules.importers.tables import spans, titles
from rules.importers.tables.markers import Item
from rules.importers.tables.sources import wrapping
from rules.importers.tables.spans import Span

# How many false numbers can come between two rolls.
_REACH = 10
# What a number loses for following an unfinished sentence, and for being past the named dice.
_MID_SENTENCE, _BEYOND_THE_DICE = 0.25, 2.75


def rolls(items: Sequence[Item]) -> list[int]:
    """The places of the lines that open rows."""
    marked = [(n, item.span) for n, item in enumerate(items) if item.span]
    gains = dict(_gains(items))
    if _whole_runs([span for _, span in marked]) and min(gains.values()) >= 1:
        return list(gains)
    # For each number: the score of the best run that ends on it, and the number before it there.
    best: list[tuple[float, int]] = []
    for at, (n, span) in enumerate(marked):
        ways = [(1.0 if span.low <= 1 else 0.0, -1)]
        for before in range(max(0, at - _REACH), at):
            above, last = marked[before]
            ways.append((best[before][0] + _step(last, span, n > above + 1), before))
        score, before = max(ways)
        is_mid_sentence = n > 0 and wrapping.is_unfinished(items[n - 1].whole)
        loss = _MID_SENTENCE if is_mid_sentence else 0
        best.append((score + gains[n] - loss, before))
    at, run = max(range(len(best)), key=lambda at: best[at][0], default=-1), []
    while at >= 0:
        run.append(marked[at][0])
        at = best[at][1]
    return run[::-1]


def restarts(items: Sequence[Item], places: Sequence[int]) -> list[int]:
    """The rows at which the rolls start over, counted among `places`."""
    found = [span for n in places if (span := items[n].span)]
    if whole := _whole_runs(found):
        return whole[1:]
    lowest, starts = found[0].low, []
    for at, (before, span) in enumerate(pairwise(found), 1):
        is_titled = places[at] > places[at - 1] + 1 or items[places[at]].after_blank
        is_back = span.low < before.high and span.low <= max(lowest, 3) and not span.top
        is_again = span.low == lowest and spans.is_run(found[at : at + 2])
        if is_back and span.low <= before.low and (is_titled or is_again):
            lowest = span.low
            starts.append(at)
    return starts


def _whole_runs(found: Sequence[Span]) -> list[int]:
    """Where each begins, if these are just whole runs, in whatever order a folded page gives."""
    if spans.is_run(sorted(found)):
        return [0]
    starts = [n for n, span in enumerate(found) if span.low == found[0].low]
    runs = (sorted(found[start:end]) for start, end in pairwise([*starts, len(found)]))
    return starts if all(map(spans.is_run, runs)) else []


def _step(before: Span, after: Span, is_apart: bool) -> float:
    if spans.follows(before, after):
        return 2
    if after.low > before.high:
        return -0.75
    if after.high > before.high and after.low > before.low:
        return -0.5
    if after.low <= 3 or after.low == 11:
        return -1.75 if is_apart else -2.5
    return -3


def _gains(items: Sequence[Item]) -> Iterator[tuple[int, float]]:
    marked = [item for item in items if item.span]
    [(style, _)] = Counter(item.style for item in marked).most_common(1) or [("", 0)]
    stand_alone = len(marked) > 2 and sum(not item.text for item in marked) * 2 >= len(marked)
    capitals = sum(item.text[:1].isupper() for item in marked)
    in_capitals = capitals * 2 >= sum(item.text[:1].isalpha() for item in marked) and capitals > 0
    top = None
    for n, item in enumerate(items):
        if item.span:
            loss = _BEYOND_THE_DICE if top is not None and item.span.low > top else 0
            yield n, _likeness(item, style, stand_alone, in_capitals) - loss
        elif n + 1 < len(items) and (below := items[n + 1].span) and below.low <= 11:
            # A title right above a first roll says how high the rolls go.
            named = titles.split(item.whole).dice
            if below.low <= (dice.parse(named).low if named else 1):
                top = dice.parse(named).high if named else None


def _likeness(item: Item, style: str, stand_alone: bool, in_capitals: bool) -> float:
    if style and item.style == style:
        return 4
    if item.style == "-" or stand_alone == bool(item.text):
        return -1
    case = 0.5 * (item.text[:1].isupper() - item.text[:1].islower()) if in_capitals else 0
    return case + (1 if not style or item.is_sure else -0.5 + 2 * case)
