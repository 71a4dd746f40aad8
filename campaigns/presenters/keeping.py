"""Keeping what was read, for each campaign, until it changes.

Every phone asks in the same instant, so the first request reads and the others wait for it.
"""

import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.db.models import Model

from campaigns.models import Campaign, Entry, State

Built = TypeVar("Built")
Builder = Callable[[Campaign], Built]
_Row = TypeVar("_Row", bound=Model)
_StateRow = TypeVar("_StateRow", bound=State)

CAMPAIGNS_KEPT = 16


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    version: object = None
    value: Any = None


def _slots() -> Callable[[int], _Slot]:
    return lru_cache(CAMPAIGNS_KEPT)(lambda campaign_id: _Slot())


def _keep(
    build: Builder[Built], slots: Callable[[int], _Slot], version: Builder[object]
) -> Builder[Built]:
    @wraps(build)
    def kept(campaign: Campaign) -> Built:
        slot, now = slots(campaign.pk), version(campaign)
        with slot.lock:
            if slot.version != now:
                slot.value, slot.version = build(campaign), now
            return cast(Built, slot.value)

    return kept


def kept_while(version: Builder[object]) -> Callable[[Builder[Built]], Builder[Built]]:
    """Keep each campaign's latest result for as long as its `version` stays the same."""
    return lambda build: _keep(build, _slots(), version)


def unchanged(campaign: Campaign) -> object:
    # The time too, because after a restore a revision's number can come round again.
    return campaign.revision, campaign.changed_at


@dataclass(frozen=True)
class Played:
    """A new entry that undoes nothing, with the rows that it made or changed."""

    entry: Entry
    rows: Sequence[Model]

    def of(self, model: type[_Row]) -> list[_Row]:
        return [row for row in self.rows if type(row) is model]


_Follow = Callable[[Any, Played], Any]
_CARRIED: list[tuple[Callable[[int], _Slot], _Follow, set[type[Model]]]] = []


def carried(
    follow: _Follow = lambda value, played: value, *, unless: Collection[type[Model]] = ()
) -> Callable[[Builder[Built]], Builder[Built]]:
    """Keep it while the campaign is unchanged, and through a play of this process's.

    `follow` gives what the play has made of it. It is read again if one of `unless` has changed.
    """

    def decorate(build: Builder[Built]) -> Builder[Built]:
        _CARRIED.append((slots := _slots(), follow, {Campaign, *unless}))
        return _keep(build, slots, unchanged)

    return decorate


def carry(before: object, campaign: Campaign, played: Played) -> None:
    """`before` is the campaign's version just before the play."""
    changed = {type(row) for row in played.rows}
    for slots, follow, unless in _CARRIED:
        with (slot := slots(campaign.pk)).lock:
            if slot.version == before and changed.isdisjoint(unless):
                slot.value, slot.version = follow(slot.value, played), unchanged(campaign)


def in_play(model: type[_StateRow]) -> Builder[tuple[_StateRow, ...]]:
    """A carried reader of a campaign's rows that are not archived."""

    def follow(rows: tuple[_StateRow, ...], played: Played) -> tuple[_StateRow, ...]:
        latest = {row.pk: row for row in (*rows, *played.of(model))}
        return tuple(latest[pk] for pk in sorted(latest) if not latest[pk].archived)

    @carried(follow)
    def read(campaign: Campaign) -> tuple[_StateRow, ...]:
        return tuple(model.in_play(campaign))

    return read
