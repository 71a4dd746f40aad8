"""The latest results, newest first, as a GM sees them. `player.feed` builds the players' on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Campaign, DowntimeAction, Entry, Event, ScoreRoll
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.dice import action_groups, score_groups
from campaigns.presenters.snapshot import snapshot
from rules.engine.events import Kind, Tone
from rules.engine.procedures import Group

LENGTH = 10

# Bookkeeping is left out. Rolls and blows are not, though the recap finds most of them routine.
_IS_NEWS = Q(routine=False) | ~Q(key="") | Q(code__startswith="struck")


@dataclass(frozen=True, slots=True)
class Result:
    """One entry with its events, or a run of quiet turns with none."""

    entry_id: int
    by_gm: bool
    turn: int
    # It is of the turn that the table is at, and was played on this server.
    is_current: bool
    events: tuple[Event, ...]
    # Only the newest result that has any shows its dice.
    dice: tuple[Group, ...] = ()
    score_roll: ScoreRoll | None = None
    # The sentence that stands for a run of quiet turns.
    quiet: str = ""

    @property
    def is_quiet(self) -> bool:
        return all(event.kind == Kind.QUIET for event in self.events)

    @property
    def is_crews(self) -> bool:
        return any(event.kind == Kind.CREW for event in self.events)


@cached_by(revision)
def feed(campaign: Campaign) -> tuple[Result, ...]:
    return latest(campaign, Event.objects.all(), secrets=True)


def latest(campaign: Campaign, told: QuerySet[Event], *, secrets: bool) -> tuple[Result, ...]:
    """Entries are counted among those with a `told` event, so a secret one leaves no gap."""
    told = told.filter(_IS_NEWS)
    news = Exists(told.filter(entry=OuterRef("pk")))
    entries = campaign.entries.filter(
        news, standing=True, kind__in=(Entry.Kind.EDIT, Entry.Kind.PLAY)
    ).order_by("-id")
    # An imported entry has no changes, and no rolls to run again.
    entries = entries.annotate(played_here=Q(changes__isnull=False))
    found = list(entries.values_list("id", "by_gm", "expedition", "turn", "played_here")[:LENGTH])
    events = defaultdict(list)
    for event in told.filter(entry__in=[each[0] for each in found]):
        events[event.entry_id].append(event)
    now = campaign.expedition_id, campaign.expedition.turn if campaign.expedition else 0
    results = [
        Result(pk, by_gm, turn, played_here and (expedition, turn) == now, tuple(events[pk]))
        for pk, by_gm, expedition, turn, played_here in found
    ]
    return tuple(_folded(_with_dice(campaign, results, secrets)))


def _with_dice(campaign: Campaign, results: list[Result], secrets: bool) -> list[Result]:
    pools = {roll.entry_id: roll for roll in reversed(snapshot(campaign).rolls)}
    crews = [each.entry_id for each in results if each.is_crews]
    rolls = {
        roll.entry_id: roll
        for roll in ScoreRoll.objects.filter(entry__in=crews)
        if secrets or not roll.private
    }

    def thrown(result: Result) -> tuple[Group, ...]:
        if pool := pools.get(result.entry_id):
            return pool.groups
        if roll := rolls.get(result.entry_id):
            return score_groups(roll)
        # The dice of work on a hidden clock would tell how far it moved.
        if result.is_crews and (secrets or any(event.public for event in result.events)):
            action = actions.get(result.entry_id)
            return action_groups(action.pool, action.faces) if action else ()
        return ()

    others = [pk for pk in crews if pk not in rolls]
    actions = {each.entry_id: each for each in DowntimeAction.objects.filter(entry__in=others)}
    results = [replace(each, score_roll=rolls.get(each.entry_id)) for each in results]
    for n, result in enumerate(results):
        if groups := thrown(result):
            results[n] = replace(result, dice=groups)
            break
    return results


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
