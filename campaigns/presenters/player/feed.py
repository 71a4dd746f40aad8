"""As much of each event as is public, and the feed of the latest."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, DowntimeAction, Entry, Event
from campaigns.presenters import dice
from campaigns.presenters import feed as results
from campaigns.presenters.cache import Written, cached_by, revision
from campaigns.presenters.crew.follow_ups import resistances
from rules.engine.events import PLAYED, Kind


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
    # The page that it reveals.
    page_id: int | None = None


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
            event.page_id if event.public and event.code == "page.revealed" else None,
        )
        for event in events
        if is_told(event)
    )


@dataclass(frozen=True, slots=True)
class Result:
    entry_id: int
    dice: tuple[dice.Group, ...]
    lines: tuple[Line, ...]
    quiet: str
    # Who can still resist its consequences, and with which roll.
    resister: int | None
    resist: str


@dataclass(frozen=True, slots=True)
class Feed:
    results: tuple[Result, ...]
    # The items that have come to harm in this turn.
    hit: frozenset[int]
    # Whether the table's eyes are on the crew, for a screen with room for just one of the two.
    crew_leads: bool


def _with_entry(old: list[results.Result], written: Written) -> list[results.Result]:
    return results.with_entry(old, written, filter(is_told, written.of(Event)))


@cached_by(revision, _with_entry)
def _told(campaign: Campaign) -> list[results.Result]:
    return results.read(campaign, public_events())


@cached_by(revision)
def feed(campaign: Campaign) -> Feed:
    latest = results.arranged(campaign, map(_without_secret_dice, _told(campaign)))
    repeated = {event.values.get("reveals") for each in latest for event in each.events}
    resists = resistances(campaign, latest)
    told = (
        Result(
            each.entry_id,
            each.dice,
            lines(one for one in each.events if not (one.revealed and one.text in repeated)),
            each.quiet,
            each.score_roll.character_id if each.score_roll and each.entry_id in resists else None,
            resists.get(each.entry_id, ""),
        )
        for each in latest
    )
    shown = tuple(each for each in told if each.lines or each.quiet)
    return Feed(shown, results.hit(latest), _crew_leads(campaign, latest))


def _without_secret_dice(result: results.Result) -> results.Result:
    """The dice of a private roll, or of work on a hidden clock, would tell how it went."""
    if result.score_roll:
        is_secret = result.score_roll.private
    else:
        is_secret = isinstance(result.roll, DowntimeAction) and not any(
            event.public for event in result.events
        )
    return replace(result, roll=None) if is_secret else result


def _crew_leads(campaign: Campaign, latest: Iterable[results.Result]) -> bool:
    if not (campaign.has_expedition and campaign.expedition and campaign.has_crew):
        return campaign.has_crew
    kinds = (event.kind for each in latest for event in reversed(each.events))
    played = next((kind for kind in kinds if kind in PLAYED), None)
    return played == Kind.CREW if played else not campaign.expedition.in_peril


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
