"""Tags and filters that draw the game's things, or put its numbers in words."""

import math
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Event
from campaigns.presenters.charts import Bar
from campaigns.presenters.crew import tracks
from campaigns.presenters.party.cards import Card
from campaigns.presenters.player import Line
from campaigns.presenters.player.feed import Result
from campaigns.presenters.world.words import html
from rules.engine import words
from rules.engine.party.sheet import Slot

register = template.Library()
register.filter("dice_count", words.dice_count)
register.filter("allowance", tracks.allowance)
register.filter("prose", html)
register.filter("duration", words.duration)

MAX_PIPS = 12

# Each pip is a dot in a 4 by 4 square, drawn as a line of no length with round ends.
_CORNERS, _ACROSS, _CENTER, _SIDES = "M1 1h0M3 3h0", "M3 1h0M1 3h0", "M2 2h0", "M1 2h0M3 2h0"
_FACES = (
    _CENTER,
    _CORNERS,
    _CORNERS + _CENTER,
    _CORNERS + _ACROSS,
    _CORNERS + _ACROSS + _CENTER,
    _CORNERS + _ACROSS + _SIDES,
)


@register.simple_tag
def die(face: int) -> SafeString:
    return format_html(
        '<svg class="die" viewBox="0 0 4 4" role="img" aria-label="{}"><path d="{}"/></svg>',
        face,
        _FACES[face - 1],
    )


@register.simple_tag
def pips(filled: int, top: int) -> str:
    """Decoration beside a number. Too many to count at a glance are left out."""
    if top > MAX_PIPS:
        return ""
    dots = (("on" if n < filled else "off",) for n in range(top))
    return format_html(
        '<span class="pips" aria-hidden="true">{}</span>',
        format_html_join("", '<i class="{}"></i>', dots),
    )


@register.simple_tag
@lru_cache
def clock_face(filled: int, segments: int) -> SafeString:
    angles = (math.tau * n / segments for n in range(segments + 1))
    rim = [f"{math.sin(angle) * 10:.2f} {-math.cos(angle) * 10:.2f}" for angle in angles]
    wedges = (("on" if n < filled else "off", rim[n], rim[n + 1]) for n in range(segments))
    return format_html(
        '<svg class="clock-face" viewBox="-11 -11 22 22" aria-hidden="true">{}</svg>',
        format_html_join("", '<path class="{}" d="M0 0L{}A10 10 0 0 1 {}Z"/>', wedges),
    )


@register.simple_tag
def bar_shapes(bars: Iterable[Bar]) -> SafeString:
    """Each with its dice above and its turn below."""
    shape = (
        '<rect class="{kind}" x="{bar.x}" y="{bar.y}" width="29" height="{bar.height}" rx="3"/>'
        '<text x="{bar.x}" dx="14.5" y="{bar.y}" dy="-3">{bar.dice:d}{star}</text>'
        '<text x="{bar.x}" dx="14.5" y="84">{bar.turn:d}</text>'
    )
    # Only numbers go in, and `format_html_join` would slow every turn to escape them.
    return SafeString(
        "".join(
            shape.format(bar=bar, kind="matched" * bar.matched, star="★" * bar.matched)
            for bar in bars
        )
    )


@register.filter
def percent(chance: Fraction | float, places: int = 0) -> str:
    """A half rounds up. A chance that is neither 0 nor 1 is never rounded to look like one."""
    least, shown = 10**-places, math.floor(float(chance) * 10 ** (places + 2) + 0.5) / 10**places
    if chance > 0 and not shown:
        return f"<{least:g}%"
    if chance < 1 and shown == 100:
        return f">{100 - least:g}%"
    return f"{shown:.{places}f}%"


@register.filter
def decimal(number: Fraction | float, places: int = 3) -> str:
    return f"{float(number):.{places}f}"


@register.filter
def signed(number: int) -> str:
    return words.signed(number) if number else "±0"


@register.filter
def added_up(parts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{cause} {signed(amount)}" for cause, amount in parts)


@register.filter
def times(number: int) -> range:
    return range(number)


@register.filter
def by_match(told: Iterable[Line | Event] | None) -> list[list[Line | Event]]:
    """One match can hit everyone, a sentence each. Those are shown as one paragraph."""
    groups = groupby(told or (), lambda each: each.key or id(each))
    return [list(group) for _, group in groups]


@register.filter
def yours_first(lines: Sequence[Line], your_id: int | None) -> list[list[Line | Event]]:
    yours = [line for line in lines if is_about(line, your_id)]
    return by_match(yours) + by_match(line for line in lines if line not in yours)


@register.filter
def runs(slots: Iterable[Slot]) -> list[list[Slot]]:
    """Empty slots that follow one another in a holder go together, to be folded into a line."""
    groups = groupby(
        slots, lambda slot: slot.number if slot.item or slot.torn or slot.condition else slot.holder
    )
    return [list(group) for _, group in groups]


@register.filter
def held_by(item_ids: Collection[int], card: Card) -> frozenset[int]:
    """Narrowed to one sheet, so that a hit on another does not have this one drawn again."""
    return card.item_ids.intersection(item_ids)


@register.filter
def is_about(line: Line, your_id: int | None) -> bool:
    return bool(your_id and line.character_id == your_id)


@register.filter
def if_about(your_id: int | None, result: Result) -> int | None:
    """A result that does not concern them is drawn once, for every such phone."""
    concerned = (result.resister, *(line.character_id for line in result.lines))
    return your_id if your_id in concerned else None


@register.simple_tag
def sentences(
    first: Line | Event, match: Sequence[Line | Event], your_id: int | None = None
) -> str:
    """An event's sentence, and those of the others that came of the same match."""
    opening = first.yours if isinstance(first, Line) and is_about(first, your_id) else ""
    return " ".join([opening or first.text, *(each.text for each in match[1:])])


@register.filter
def number_in(name: str, band: str) -> str:
    """In a horde, "Rat 12" is just "12"."""
    return name.removeprefix(f"{band} ")


@register.filter
def names(named: Iterable[Any]) -> str:
    return words.listed(each.name for each in named)
