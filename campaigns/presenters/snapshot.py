"""The rows that pages are drawn from, read once for each change. Secrets are among them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.models import Campaign, Character, Entry, Event, Item, PoolRoll, Spoor, Timer
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.party.cards import Card, card
from rules.engine.events import Kind
from rules.engine.party import Party
from rules.engine.party.sheet import base_friction

RECENT_ENTRIES = 8
RECENT_ROLLS = 14


@dataclass(frozen=True, slots=True)
class Roster:
    party: Party
    cards: tuple[Card, ...]
    base_friction: tuple[str, ...]
    # The last day on which each character ate, by their ids.
    fed: dict[int, int] = field(default_factory=dict)


@cached_by(lambda each: (each.party_changed_at, each.save_names, each.action_names, each.rules))
def roster(campaign: Campaign) -> Roster:
    """Most of the rows, and most turns leave them alone."""
    rows = Character.in_play(campaign)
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


class _Told(NamedTuple):
    """A standing entry, and its events in order."""

    id: int
    kind: str
    expedition_id: int | None
    turn: int
    events: tuple[Event, ...]


def _lately(campaign: Campaign) -> list[_Told]:
    latest = campaign.entries.filter(standing=True).order_by("-id")
    entries = latest.values_list("id", "kind", "expedition", "turn")[:RECENT_ENTRIES]
    events = list(Event.objects.filter(entry__in=[each[0] for each in entries]))
    return [
        _Told(*each, tuple(event for event in events if event.entry_id == each[0]))
        for each in entries
    ]


def _result(campaign: Campaign, entries: list[_Told]) -> tuple[Event, ...]:
    for each in entries:
        if (each.kind, each.expedition_id) == (Entry.Kind.PLAY, campaign.expedition_id):
            return each.events
    play = campaign.expedition.latest_play() if campaign.expedition else None
    return tuple(play.events.all()) if play else ()


@cached_by(revision)
def snapshot(campaign: Campaign) -> Snapshot:
    entries, expedition = _lately(campaign), campaign.expedition
    recent = tuple(event for each in entries for event in reversed(each.events))
    turns = {each.id: each.turn for each in entries}
    now = (expedition.pk, expedition.turn) if expedition else (None, 0)
    rolled = _rolled([each for each in entries if (each.expedition_id, each.turn) == now])
    timers = tuple(Timer.in_play(campaign)) if campaign.has_expedition else ()
    if not (campaign.has_expedition and expedition):
        return Snapshot(recent, turns, timers=timers, rolled=rolled)
    spoors = tuple(Spoor.in_play(campaign))
    rolls = PoolRoll.objects.filter(expedition=expedition, entry__standing=True).order_by("-id")
    return Snapshot(
        recent,
        turns,
        _result(campaign, entries),
        rolls=tuple(rolls[:RECENT_ROLLS]),
        spoors=spoors,
        spoor_waiting=any(each.environment_id == expedition.environment_id for each in spoors),
        timers=timers,
        rolled=rolled,
    )


def _rolled(entries: list[_Told]) -> tuple[Event, ...]:
    """The latest entry that rolled something. A group's saves, an entry each, go together."""
    found: list[Event] = []
    for entry in entries:
        told = [each for each in entry.events if _is_roll(each)]
        if found and any(each.code != "save" for each in told + found):
            break
        found = told + found
    return tuple(found)


def _is_roll(event: Event) -> bool:
    return event.kind in (Kind.FIGHT, Kind.ROLL) and bool(
        event.key or event.code.startswith("struck")
    )
