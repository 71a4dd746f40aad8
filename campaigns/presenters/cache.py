"""Caches one value for each campaign, until the campaign changes.

Every phone asks in the same instant, so the first request builds the value and the others wait.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar, cast

from django.db.models import Model

from campaigns.models import Campaign, Entry, History, State

Built = TypeVar("Built")
Builder = Callable[[Campaign], Built]
_Row = TypeVar("_Row", bound=Model)
_StateRow = TypeVar("_StateRow", bound=State)

CAMPAIGNS_CACHED = 16


@dataclass(frozen=True)
class Written:
    """A new entry with all that it stored, as the journal tracked it."""

    entry: Entry
    history: Sequence[History]
    changed: Sequence[Model]

    def of(self, model: type[_Row]) -> list[_Row]:
        return [row for row in (*self.history, *self.changed) if type(row) is model]


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    version: object = None
    value: Any = None


_Advance = Callable[[Any, Written], Any]
_ADVANCING: list[tuple[Callable[[int], _Slot], _Advance]] = []


def cached_by(
    version: Builder[object], advance: _Advance | None = None
) -> Callable[[Builder[Built]], Builder[Built]]:
    """Cache each campaign's latest result for as long as its `version` stays the same.

    A plain reading of rows, cached by `revision`, can say how to `advance` it by one entry.
    """

    def decorate(build: Builder[Built]) -> Builder[Built]:
        slots = lru_cache(CAMPAIGNS_CACHED)(lambda campaign_id: _Slot())
        if advance:
            _ADVANCING.append((slots, advance))

        @wraps(build)
        def cached(campaign: Campaign) -> Built:
            slot, now = slots(campaign.pk), version(campaign)
            with slot.lock:
                if slot.version != now:
                    slot.value, slot.version = build(campaign), now
                return cast(Built, slot.value)

        return cached

    return decorate


def revision(campaign: Campaign) -> object:
    # The time too, because after a restore a revision's number can come round again.
    return campaign.revision, campaign.changed_at


def advance(before: object, campaign: Campaign, written: Written) -> None:
    """Bring what was cached at the revision `before` up to the next, without asking the database.

    An entry that alters the journal's past, as an undo does, has everything read again.
    """
    if any(isinstance(row, Entry | History) for row in written.changed):
        return
    for slots, step in _ADVANCING:
        with (slot := slots(campaign.pk)).lock:
            if slot.version == before:
                slot.value, slot.version = step(slot.value, written), revision(campaign)


def rows(model: type[_StateRow], campaign: Campaign) -> tuple[_StateRow, ...]:
    """The campaign's rows that are not archived."""
    return _reader(model)(campaign)


@cache
def _reader(model: type[State]) -> Builder[tuple[Any, ...]]:
    def with_changes(old: tuple[State, ...], written: Written) -> tuple[State, ...]:
        latest = {row.pk: row for row in (*old, *written.of(model))}
        return tuple(latest[pk] for pk in sorted(latest) if not latest[pk].archived)

    return cached_by(revision, with_changes)(lambda campaign: tuple(model.in_play(campaign)))
