"""Whether a table's rows cover its dice: gaps, overlaps and rows out of reach."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, groupby

from rules.engine.dice import Dice
from rules.engine.library.tables import RollTable, Row, outcomes, table_dice
from rules.engine.words import some

MOST_NAMED = 10


def check(dice: Dice | str, rows: Sequence[Row]) -> list[str]:
    """Warnings, never refusals: a gap or an overlap may be just what the GM wants."""
    dice = table_dice(dice) if isinstance(dice, str) else dice
    covering, beyond = _cover(dice, rows)
    warnings = []
    if gaps := _runs(covering, lambda rows: rows == 0):
        warnings.append(f"There is a gap: no row covers {_named(gaps)}.")
    if overlaps := _runs(covering, lambda rows: rows > 1):
        warnings.append(f"Rows overlap at {_named(overlaps)}. A roll there gives each of them.")
    if beyond:
        warnings.append(f"Out of range for {dice}, wholly or in part: {_named(beyond)}.")
    return warnings


def uncovered(table: RollTable) -> list[int]:
    return [total for total, rows in _cover(table.dice, table.rows)[0] if not rows]


def _cover(dice: Dice, rows: Sequence[Row]) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Each total with the number of rows that cover it, and the rows that reach beyond the dice."""
    totals = outcomes(dice)
    steps = [0] * (len(totals) + 1)
    beyond = []
    for row in rows:
        first, last = bisect_left(totals, row.low), bisect_right(totals, row.high)
        if first < last:
            steps[first] += 1
            steps[last] -= 1
        if first >= last or row.low < dice.low or row.high > dice.high:
            beyond.append((row.low, row.high))
    return list(zip(totals, accumulate(steps), strict=False)), beyond


def label(low: int, high: int) -> str:
    """A row's rolls: "3", "3-4" or "-2 to 0"."""
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"


def _runs(covering: list[tuple[int, int]], wanted: Callable[[int], bool]) -> list[tuple[int, int]]:
    groups = groupby(covering, key=lambda each: wanted(each[1]))
    runs = (list(run) for is_wanted, run in groups if is_wanted)
    return [(run[0][0], run[-1][0]) for run in runs]


def _named(spans: Iterable[tuple[int, int]]) -> str:
    return some([label(low, high) for low, high in spans])
