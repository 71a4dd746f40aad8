"""The latest results, newest first, as a GM sees them. `player.feed` builds the players' on it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaigns.models import Campaign, DowntimeAction, Entry, Event, PoolRoll, ScoreRoll
from campaigns.presenters.cache import Written, cached_by, revision
from campaigns.presenters.dice import action_groups, score_groups
from rules.engine.events import Kind, Tone
from rules.engine.procedures import Group

LENGTH = 10

# Bookkeeping is left out. Rolls and blows are not, though the recap finds most of them routine.
_IS_NEWS = (
    Q(routine=False) | ~Q(key="") | Q(code__startswith="struck") | Q(code__startswith="group.")
)


def _is_news(event: Event) -> bool:
    return not event.routine or bool(event.key) or event.code.startswith(("struck", "group."))


@dataclass(frozen=True, slots=True)
class Result:
    """One entry with its events, or a run of quiet turns with none."""

    entry_id: int
    at: datetime
    by_gm: bool
    expedition_id: int | None
    turn: int
    # An imported entry has no changes to undo, and no rolls to run again.
    is_imported: bool
    events: tuple[Event, ...]
    roll: PoolRoll | ScoreRoll | DowntimeAction | None
    # It can still be changed: it is of the turn that the table is at.
    is_current: bool = False
    # The pool's show until a later roll. A crew rolls several at once, so each keeps its own.
    dice: tuple[Group, ...] = ()
    # The sentence that stands for a run of quiet turns.
    quiet: str = ""

    @property
    def is_quiet(self) -> bool:
        return all(event.kind == Kind.QUIET for event in self.events)

    @property
    def score_roll(self) -> ScoreRoll | None:
        return self.roll if isinstance(self.roll, ScoreRoll) else None

    @property
    def changeable(self) -> Event | None:
        """The first of its events that Change is offered on."""
        return next((each for each in self.events if self.is_current and each.key), None)

    @property
    def usable(self) -> Event | None:
        """A roll on a table, if an item or an encounter can still be made of it."""
        event = self.events[0] if self.is_current and self.events else None
        if not (event and event.kind == Kind.TABLE and event.key and event.values.get("rows")):
            return None
        return None if "used" in event.values else event

    @property
    def fingerprint(self) -> Hashable:
        """All that can differ between two drawings of one entry."""
        marks = tuple((event.is_secret, event.values.get("used")) for event in self.events)
        return self.entry_id, self.at, self.is_current, self.dice, self.quiet, marks


_ROLLS = (PoolRoll, ScoreRoll, DowntimeAction)


def read(campaign: Campaign, told: QuerySet[Event]) -> list[Result]:
    """Entries are counted among those with a `told` event, so a secret one leaves no gap."""
    told = told.filter(_IS_NEWS)
    entries = campaign.entries.filter(
        Exists(told.filter(entry=OuterRef("pk"))),
        standing=True,
        kind__in=(Entry.Kind.EDIT, Entry.Kind.PLAY),
    ).annotate(is_imported=Q(changes__isnull=True))
    columns = entries.values(
        "at", "by_gm", "expedition_id", "turn", "is_imported", entry_id=F("id")
    )
    found: dict[int, Any] = {row["entry_id"]: row for row in columns.order_by("-id")[:LENGTH]}
    events = defaultdict(list)
    for event in told.filter(entry__in=found):
        events[event.entry_id].append(event)
    crews = [pk for pk in found if any(event.kind == Kind.CREW for event in events[pk])]
    # An entry of several turns shows the last one's dice.
    rolls = {
        roll.entry_id: roll
        for model in _ROLLS
        for roll in model.objects.filter(entry__in=found if model is PoolRoll else crews)
    }
    return [
        Result(**row, events=tuple(events[pk]), roll=rolls.get(pk)) for pk, row in found.items()
    ]


def with_entry(results: list[Result], written: Written, told: Iterable[Event]) -> list[Result]:
    """What `read` would find now that this entry has been stored, with those `told` events."""
    entry, events = written.entry, tuple(filter(_is_news, told))
    if not events:
        return results
    rolls = [roll for roll in written.history if isinstance(roll, _ROLLS)]
    columns = (entry.pk, entry.at, entry.by_gm, entry.expedition_id, entry.turn, False)
    # Rows that were read just after the entry was stored have it already.
    older = (each for each in results if each.entry_id < entry.pk)
    return [Result(*columns, events, rolls[-1] if rolls else None), *older][:LENGTH]


@cached_by(revision, lambda results, new: with_entry(results, new, new.of(Event)))
def _everything(campaign: Campaign) -> list[Result]:
    return read(campaign, Event.objects.all())


@cached_by(revision)
def feed(campaign: Campaign) -> tuple[Result, ...]:
    return arranged(campaign, _everything(campaign))


def arranged(campaign: Campaign, results: Iterable[Result]) -> tuple[Result, ...]:
    now = campaign.expedition_id, campaign.expedition.turn if campaign.expedition else 0
    shown: list[Result] = []
    for each in results:
        is_current = (each.expedition_id, each.turn) == now and not each.is_imported
        is_overtaken = isinstance(each.roll, PoolRoll) and any(newer.dice for newer in shown)
        dice = () if is_overtaken else _dice(each)
        shown.append(replace(each, is_current=is_current, dice=dice))
    return tuple(_folded(shown))


def _dice(result: Result) -> tuple[Group, ...]:
    match result.roll:
        case PoolRoll() as roll:
            return roll.groups
        case ScoreRoll() as roll:
            return score_groups(roll)
        case DowntimeAction() as roll:
            return action_groups(roll.pool, roll.faces)
    return ()


def _folded(results: Sequence[Result]) -> Iterator[Result]:
    """The newest stays whole, so that a quiet turn still shows its dice."""
    yield from results[:1]
    for is_folded, group in groupby(results[1:], lambda each: each.is_quiet and not each.dice):
        run = list(group)
        if not is_folded:
            yield from run
            continue
        first, last = run[-1].turn + 1 - run[-1].events[0].values.get("turns", 1), run[0].turn
        quiet = f"Turn {last} was quiet." if first == last else f"Turns {first}–{last} were quiet."
        yield replace(run[0], events=(), quiet=quiet)


def hit(results: Iterable[Result]) -> frozenset[int]:
    """The items that have come to harm in this turn."""
    events = (event for result in results if result.is_current for event in result.events)
    return frozenset(event.item_id for event in events if event.item_id and event.tone == Tone.HARM)
