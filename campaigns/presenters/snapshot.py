"""The rows that pages are drawn from, read once for each change. Secrets are among them.

Every phone asks in the same instant, so the first request reads and the others wait for it.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from campaigns.models import Campaign, Character, Entry, Event, Item, PoolRoll, Spoor, Timer
from campaigns.presenters.cards import Card, card
from rules.engine.events import Kind
from rules.engine.party import Party
from rules.engine.sheet import base_friction

Built = TypeVar("Built")
Builder = Callable[[Campaign], Built]

CAMPAIGNS_KEPT = 256
RECENT_ENTRIES = 8
RECENT_ROLLS = 14


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    version: object = None
    value: Any = None


def kept_while(version: Callable[[Campaign], object]) -> Callable[[Builder[Built]], Builder[Built]]:
    """Keep each campaign's latest result for as long as its `version` stays the same."""

    def decorate(build: Builder[Built]) -> Builder[Built]:
        slots = lru_cache(CAMPAIGNS_KEPT)(lambda campaign_id: _Slot())

        @wraps(build)
        def kept(campaign: Campaign) -> Built:
            slot, now = slots(campaign.pk), version(campaign)
            with slot.lock:
                if slot.version != now:
                    slot.value, slot.version = build(campaign), now
                return cast(Built, slot.value)

        return kept

    return decorate


def unchanged(campaign: Campaign) -> object:
    # The time too, because after a restore a revision's number can come round again.
    return campaign.revision, campaign.changed_at


@dataclass(frozen=True, slots=True)
class Roster:
    party: Party
    cards: tuple[Card, ...]
    base_friction: tuple[str, ...]
    # The last day on which each character ate, by their ids.
    fed: dict[int, int] = field(default_factory=dict)


@kept_while(lambda each: (each.party_changed_at, each.save_names, each.action_names, each.rules))
def roster(campaign: Campaign) -> Roster:
    """Most of the rows, and most turns leave them alone."""
    rows = list(Character.objects.filter(campaign=campaign, archived=False))
    names, rules = (campaign.save_names, campaign.action_names), campaign.rules
    characters = {row.pk: row.as_value() for row in rows}
    party = Party(characters, Item.values_of(campaign), rules.hirelings_count)
    cards = tuple(card(row, party, *names, rules) for row in rows)
    fed = {row.pk: row.fed_day for row in rows}
    return Roster(party, cards, tuple(base_friction(party)), fed)


@dataclass(frozen=True, slots=True)
class Snapshot:
    # The events of the last few standing entries, the latest first, and each entry's turn.
    recent: tuple[Event, ...]
    turns: dict[int, int]
    # The rest is the expedition's. `result` is the events of its latest play.
    result: tuple[Event, ...] = ()
    rolls: tuple[PoolRoll, ...] = ()
    spoors: tuple[Spoor, ...] = ()
    spoor_waiting: bool = False
    # These two are not the expedition's alone. `rolled` is this turn's latest attack or saves.
    timers: tuple[Timer, ...] = ()
    rolled: tuple[Event, ...] = ()


@kept_while(unchanged)
def snapshot(campaign: Campaign) -> Snapshot:
    latest = campaign.entries.filter(standing=True).order_by("-id")
    entries = list(
        latest.values_list("id", "kind", "expedition", "turn", named=True)[:RECENT_ENTRIES]
    )
    recent = tuple(Event.objects.filter(entry__in=[each.id for each in entries]).order_by("-id"))
    turns, expedition = {each.id: each.turn for each in entries}, campaign.expedition
    now = (expedition.pk, expedition.turn) if expedition else (None, 0)
    rolled = _rolled(recent, [each.id for each in entries if (each.expedition, each.turn) == now])
    running = Timer.objects.filter(campaign=campaign, archived=False)
    timers = tuple(running) if campaign.has_expedition else ()
    if not (campaign.has_expedition and expedition):
        return Snapshot(recent, turns, timers=timers, rolled=rolled)

    plays = [
        each.id
        for each in entries
        if (each.kind, each.expedition) == (Entry.Kind.PLAY, expedition.pk)
    ]
    if plays:
        result = tuple(event for event in reversed(recent) if event.entry_id == plays[0])
    else:
        play = expedition.latest_play()
        result = tuple(play.events.all()) if play else ()
    spoors = tuple(Spoor.objects.filter(campaign=campaign, archived=False))
    return Snapshot(
        recent,
        turns,
        result,
        rolls=tuple(expedition.rolls.filter(entry__standing=True).order_by("-id")[:RECENT_ROLLS]),
        spoors=spoors,
        spoor_waiting=any(each.environment_id == expedition.environment_id for each in spoors),
        timers=timers,
        rolled=rolled,
    )


def _rolled(recent: tuple[Event, ...], entry_ids: list[int]) -> tuple[Event, ...]:
    """The latest entry that rolled something. A group's saves, an entry each, go together."""
    found: list[Event] = []
    for entry_id in entry_ids:
        told = [each for each in reversed(recent) if each.entry_id == entry_id and _is_roll(each)]
        if found and any(each.code != "save" for each in told + found):
            break
        found = told + found
    return tuple(found)


def _is_roll(event: Event) -> bool:
    return event.kind in (Kind.FIGHT, Kind.ROLL) and bool(
        event.key or event.code.startswith("struck")
    )
