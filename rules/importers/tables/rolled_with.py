"""The dice that a table is rolled with: those that it names, else those that fit its rows."""

from collections.abc import Sequence

from rules.engine import dice
from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.engine.library.tables import MAX_SPAN, outcomes, table_dice
from rules.engine.words import excerpt
from rules.importers.tables import spans
from rules.importers.tables.spans import Span

_D66 = frozenset(outcomes(dice.parse("d66")))
_COMMON_SIDES = (4, 6, 8, 10, 12, 20)


def usable(text: str) -> Dice | None:
    try:
        parsed = table_dice(text)
    except Refusal:
        return None
    return parsed if len(str(parsed)) <= dice.MAX_LENGTH else None


def as_printed(named: str, covered: Sequence[Span]) -> str:
    """What a book means by its dice: its d10 may run from 0 to 9, and its d44 be two d4."""
    ends = {end for span in spans.with_tops(covered) for end in (span.low, span.high)}
    low, high = min(ends, default=1), max(ends, default=1)
    if low == 0 and named == f"1d{high + 1}":
        return f"{named}-1"
    faces = [set(digits) for digits in zip(*map(str, ends), strict=False)]
    are_digits = low in (11, 111) and high < low * 9 and not any("0" in each for each in faces)
    is_whole = "".join(map(max, faces)) == str(high) and min(str(high)) > "2"
    if are_digits and is_whole and high != 66 and named in ("", f"1d{high}"):
        places = zip(str(high), ("*100", "*10", "")[-len(faces) :], strict=True)
        return "+".join(f"1d{sides}{worth}" for sides, worth in places)
    return named


def choose(named: str, covered: Sequence[Span], warnings: list[str]) -> Dice:
    if found := usable(named):
        return found
    guess = _fitting(covered)
    if named:
        warnings.append(f"A table cannot be rolled with “{excerpt(named)}”, so {guess} is used.")
    elif any(span.open_below or span.open_above for span in covered) or (
        guess.terms[0].count > 1 and not _is_bell(covered)
    ):
        warnings.append(f"The table names no dice. {guess} is a guess from its rows.")
    return guess


def _is_bell(covered: Sequence[Span]) -> bool:
    """Ranges that mirror each other, as 2, 3-5, 6-8, 9-11, 12 do, were made for several dice."""
    widths = [span.high - span.low for span in sorted(covered)]
    return len(set(widths)) > 1 and widths == widths[::-1]


def _fitting(covered: Sequence[Span]) -> Dice:
    ends = {end for span in covered for end in (span.low, span.high)}
    low, high = min(ends), max(ends)
    if low == 11 and high > 60 and ends <= _D66:
        return dice.parse("d66")
    if 2 <= low <= 4 and any(low * sides == high for sides in _COMMON_SIDES):
        return dice.parse(f"{low}d{high // low}")
    shift = min(low - 1, 0)
    if high - shift > MAX_SPAN:
        raise Refusal(f"The rows run from {low} to {high}; a die has {MAX_SPAN:,} sides at most.")
    return dice.parse(f"1d{high - shift}{shift or ''}")
