"""The effects that the words of a Friction event seem to name."""

import re
from difflib import SequenceMatcher

from rules.engine.crew.event_effects import MAX_SUBJECT, EffectKind, EventEffect
from rules.engine.words import excerpt

_AMOUNT = r"(?<!\w)(?P<amount>[-+−–—][1-6]) ?"
_ABOUT = r"(?: (?:to|on|for) (?P<subject>[^.;:,]{1,200}?)(?= and [-+−–—]|[.;:,]|$))?"
_GEAR = (
    r"(?:(?P<subject>(?:(?!, (?:and|but) )[^.;:]){1,80}?) (?:is|are|proves?|becomes?) (?:all )?)?"
)
_PATTERNS = {
    EffectKind.DICE: rf"{_AMOUNT}d\b{_ABOUT}",
    EffectKind.TICKS: rf"{_AMOUNT}ticks?\b{_ABOUT}",
    EffectKind.POSITION: rf"{_AMOUNT}position\b{_ABOUT}",
    EffectKind.UNRELIABLE: rf"{_GEAR}unreliable",
    EffectKind.VOLATILE: rf"{_GEAR}volatile",
}
_DENIED = re.compile(r"(?:\b(?:no longer|not|never)|n[’']t) $", re.IGNORECASE)
_NOTHING = re.compile(r"no(?:ne|thing)?\b", re.IGNORECASE)
_JOINER = re.compile(r"^(?:and|but) ")
# As alike as a text and the same with a typo mended.
_SAME_WORDS = 0.9


def possible(cell: str) -> dict[EventEffect, bool]:
    """Each with whether it is sure. A gear term is the game's own only when it has its capital."""
    found = {}
    for kind, pattern in _PATTERNS.items():
        for match in re.finditer(pattern, cell, re.IGNORECASE):
            subject = excerpt(_JOINER.sub("", (match["subject"] or "").strip()), MAX_SUBJECT)
            if kind.has_amount:
                amount = int(match["amount"][1]) * (1 if match["amount"][0] == "+" else -1)
                found[EventEffect(kind, amount, subject)] = True
            else:
                start = match.end() - len(kind)
                is_sure = cell[start].isupper() and not _DENIED.search(cell[:start])
                found[EventEffect(kind, 0, subject)] = is_sure and not _NOTHING.match(subject)
    return found


def sure(cell: str) -> EventEffect | None:
    """A cell carries one effect, so with two it is for the GM to choose."""
    found = [effect for effect, is_sure in possible(cell).items() if is_sure]
    return found[0] if len(found) == 1 else None


def after_rewording(effect: EventEffect | None, old: str, new: str) -> EventEffect | None:
    """The effect goes with the words, unless they have only been touched up."""
    if possible(old) == possible(new) and (
        possible(new) or SequenceMatcher(None, old, new, autojunk=False).ratio() >= _SAME_WORDS
    ):
        return effect
    return sure(new)
