"""As much of each event as is public."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from campaigns.models import Entry, Event
from campaigns.presenters import dice
from rules.engine.events import Kind, Tone


@dataclass(frozen=True, slots=True)
class Line:
    """An event, or as much of it as is public."""

    entry_id: int
    text: str
    detail: str
    tone: str
    character_id: int | None
    item_id: int | None
    # Lines that came of one match share a key.
    key: str
    # The sentence for its own character's player, where that differs.
    yours: str = ""
    # The die that decided it.
    shown: int | None = None


@dataclass(frozen=True, slots=True)
class Result:
    entry_id: int
    dice: tuple[dice.Group, ...]
    lines: tuple[Line, ...]

    @property
    def hit(self) -> frozenset[int | None]:
        return frozenset(line.item_id for line in self.lines if line.tone == Tone.HARM)


def is_told(event: Event) -> bool:
    return event.public or event.revealed or bool(event.cover)


def public_events() -> QuerySet[Event]:
    return Event.objects.filter(Q(public=True) | Q(revealed=True) | ~Q(cover=""))


def lines(events: Iterable[Event]) -> tuple[Line, ...]:
    return tuple(
        Line(
            event.entry_id,
            event.text if event.public or event.revealed else event.cover,
            event.detail if event.public else "",
            event.tone,
            event.character_id,
            event.item_id,
            event.key,
            event.yours if event.public else "",
            event.shown if event.public else None,
        )
        for event in events
        if is_told(event)
    )


@dataclass(frozen=True, slots=True)
class Passage:
    """An entry of the players' journal."""

    id: int
    at: datetime
    turn: int
    lines: tuple[Line, ...]


def passage(entry: Entry) -> Passage:
    return Passage(entry.pk, entry.at, entry.turn, lines(entry.events.all()))


def item_history(item_id: int) -> tuple[Line, ...]:
    """An item's mishaps and repairs, the latest first."""
    events = Event.objects.filter(item=item_id, entry__standing=True)
    return lines(events.filter(kind__in=(Kind.INVENTORY, Kind.REPAIR)).order_by("-id")[:50])
