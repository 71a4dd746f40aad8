"""Everything that a player may see, as plain frozen values.

Players' templates get these and never a model instance, so a new field is hidden until it is listed
here. The GM's pages start from the same values, and add the secrets.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from campaigns.board import board, kept_while, roster, unchanged
from campaigns.models import Campaign, Crew, DowntimeAction, Entry, Event, Expedition, Step, Timer
from campaigns.shown import dice, outlook, tracks
from campaigns.shown.cards import Card
from campaigns.shown.outlook import Chances, Outlook
from campaigns.shown.tracks import Tracks
from rules.engine import words
from rules.engine.crew import Phase
from rules.engine.events import Kind, Tone
from rules.engine.party import STASH, Party
from rules.engine.party import Item as ItemValue
from rules.models import EntropyLevel

# What only an expedition brings about.
AFIELD = {
    *(Kind.QUIET, Kind.RESPITE, Kind.GRIND, Kind.INVENTORY, Kind.ENVIRONMENT, Kind.SPOOR),
    *(Kind.ENCOUNTER, Kind.BREATHER, Kind.EXPEDITION),
}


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


@dataclass(frozen=True, slots=True)
class Result:
    entry_id: int
    dice: tuple[dice.Group, ...]
    lines: tuple[Line, ...]

    @property
    def hit(self) -> frozenset[int | None]:
        return frozenset(line.item_id for line in self.lines if line.tone == Tone.HARM)


@dataclass(frozen=True, slots=True)
class TimerView:
    id: int
    name: str
    left: int
    seconds: int
    remaining: str


@dataclass(frozen=True, slots=True)
class ExpeditionView:
    name: str
    place: str
    turn: int
    elapsed: str
    in_peril: bool
    outlook: Outlook
    chances: Chances | None
    result: Result | None
    timers: tuple[TimerView, ...]


@dataclass(frozen=True, slots=True)
class ClockView:
    id: int
    name: str
    filled: int
    segments: int
    reward: int
    major: bool


@dataclass(frozen=True, slots=True)
class CrewView:
    name: str
    phase: str
    cycle: int
    score: str
    operation: str
    tracks: Tracks
    clocks: tuple[ClockView, ...]
    boons: tuple[str, ...]
    # The Friction event, once it is revealed.
    event: str
    # In Downtime: the actions left to each of those present, and the last action taken.
    actions_left: tuple[int, ...]
    result: Result | None


@dataclass(frozen=True, slots=True)
class Table:
    """What lies on the table for all to see."""

    party: Party
    cards: tuple[Card, ...]
    stash: tuple[ItemValue, ...]
    expedition: ExpeditionView | None
    crew: CrewView | None
    # The latest public event.
    news: Line | None
    # Whether the table's eyes are on the crew, for a screen with room for just one of the two.
    crew_leads: bool

    @property
    def present(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.present)

    @property
    def later_news(self) -> Line | None:
        """The latest event, if it came after the result of the last roll."""
        result = self.expedition.result if self.expedition else None
        return self.news if self.news and result and self.news.entry_id > result.entry_id else None

    @property
    def actions_left(self) -> list[tuple[Card, int]]:
        return list(zip(self.present, self.crew.actions_left, strict=True)) if self.crew else []

    def card(self, character_id: int | None) -> Card | None:
        return next((card for card in self.cards if card.id == character_id), None)


@kept_while(unchanged)
def table(campaign: Campaign) -> Table:
    people = roster(campaign)
    expedition = campaign.expedition if campaign.has_expedition else None
    crew = campaign.crew if campaign.has_crew else None
    recent = board(campaign).recent
    return Table(
        party=people.party,
        cards=people.cards,
        stash=tuple(people.party.held_by(STASH)),
        expedition=_expedition(campaign, expedition) if expedition else None,
        crew=_crew(campaign, crew, people.party) if crew else None,
        news=next(iter(lines(recent)), None),
        crew_leads=bool(crew) and (not expedition or _crew_leads(recent, expedition)),
    )


def _crew_leads(recent: Iterable[Event], expedition: Expedition) -> bool:
    kinds = (event.kind for event in recent if _is_told(event))
    latest = next((kind for kind in kinds if kind == Kind.CREW or kind in AFIELD), None)
    return latest == Kind.CREW if latest else not expedition.in_peril


def _is_told(event: Event) -> bool:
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
        )
        for event in events
        if _is_told(event)
    )


def _expedition(campaign: Campaign, expedition: Expedition) -> ExpeditionView:
    rows, people, rules = board(campaign), roster(campaign), campaign.rules
    ahead, result, chances = (
        outlook.outlook(expedition.pool, people.base_friction, rules),
        None,
        None,
    )
    if not campaign.odds_hidden:
        chances = outlook.chances(ahead, people.party, rules, spoor_waiting=rows.spoor_waiting)
    if rows.result:
        entry_id = rows.result[0].entry_id
        roll = next((each for each in rows.rolls if each.entry_id == entry_id), None)
        result = Result(
            entry_id, dice.pool_groups(roll.faces, roll.rules) if roll else (), lines(rows.result)
        )
    timers = (timer for timer in rows.timers if not timer.private)
    return ExpeditionView(
        name=expedition.name,
        place=expedition.environment.name if expedition.environment else "",
        turn=expedition.turn,
        elapsed=words.duration(expedition.seconds),
        in_peril=expedition.in_peril,
        outlook=ahead,
        chances=chances,
        result=result,
        timers=tuple(timer_view(timer, campaign, expedition.step) for timer in timers),
    )


def timer_view(timer: Timer, campaign: Campaign, step: str) -> TimerView:
    turns = math.ceil(timer.left / campaign.seconds(Step.TURN))
    in_turns = step == Step.TURN and turns <= 36
    remaining = words.count(turns, "turn") if in_turns else words.duration(timer.left)
    return TimerView(timer.pk, timer.name, timer.left, timer.seconds, remaining)


def _crew(campaign: Campaign, crew: Crew, everyone: Party) -> CrewView:
    rules = campaign.crew_rules
    effect = EntropyLevel.objects.filter(level__lte=crew.entropy).last()
    taken = list(crew.downtime()) if crew.phase == Phase.DOWNTIME else []
    actors, last = [each.character_id for each in taken], taken[-1] if taken else None
    return CrewView(
        name=crew.name,
        phase=crew.phase,
        cycle=crew.cycle,
        score=crew.score,
        operation=crew.operation,
        tracks=tracks.tracks(crew.as_value(), rules, effect.text if effect else ""),
        clocks=tuple(
            ClockView(each.pk, each.name, each.filled, each.segments, each.reward, each.major)
            for each in crew.clocks.filter(archived=False, private=False)
        ),
        boons=tuple(str(boon) for boon in crew.boons.filter(archived=False)),
        event=str(crew.roll) if crew.roll and crew.roll.revealed else "",
        actions_left=tuple(rules.actions_each - actors.count(each.id) for each in everyone.present),
        result=_downtime_result(last) if last else None,
    )


def _downtime_result(action: DowntimeAction) -> Result:
    told = lines(Event.objects.filter(entry=action.entry_id))
    return Result(action.entry_id, dice.action_groups(action.pool, action.faces), told)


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
