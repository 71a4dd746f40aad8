"""How a ruleset played: what its rolls brought, beside what the odds expected of those rolls."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.models import Campaign, Event, Expedition, PoolRoll
from campaigns.models.checks import stored_rules
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.sessions import sessions
from campaigns.presenters.snapshot import roster
from rules.engine import odds, procedures
from rules.engine.events import Kind, Tone
from rules.engine.house_rules import pool_rules
from rules.engine.odds.lulls import LONG
from rules.engine.pool import Face
from rules.engine.procedures import Pool, Procedure
from rules.engine.results import Result, Results
from rules.engine.words import count

# With fewer rolls than this, chance alone explains nearly any figure.
ENOUGH = 50


class Throw(NamedTuple):
    entry_id: int
    expedition_id: int
    procedure: Procedure
    found: Results


class Scope(NamedTuple):
    key: str
    ruleset: str
    name: str
    throws: list[Throw]

    @property
    def label(self) -> str:
        return f"{self.name}, {count(len(self.throws), 'roll')}"


class Tally(NamedTuple):
    name: str
    played: float
    expected: float


class Bar(NamedTuple):
    label: str
    played: int
    expected: float


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    is_enough: bool
    headline: str
    tallies: list[Tally]
    lulls: list[Bar]
    # Each name with their Grinds and mishaps, and last an even share.
    victims: list[tuple[str, float, float]]

    @property
    def tallest(self) -> float:
        return max(max(each.played, each.expected) for each in self.lulls)


def _throws(campaign: Campaign) -> Iterator[tuple[tuple[str, object], Throw]]:
    """Each with the title of its ruleset, and what tells that from another of the same title."""

    @cache
    def standing(rules: str, before: str, dice: int) -> tuple[tuple[str, object], Procedure]:
        procedure = procedures.of(stored_rules(json.loads(rules)), json.loads(before))
        ruleset = procedure.title, pool_rules(procedure.rules)
        return ruleset, procedure.as_thrown([0] * dice)

    rolls = PoolRoll.objects.filter(expedition__campaign=campaign, entry__standing=True)
    texts = (Cast(name, TextField()) for name in ("house_rules", "before"))
    read = cache(lambda key, faces: standing(*key)[1].read(faces))
    for entry, expedition, faces, *stored in rolls.values_list(
        "entry", "expedition", "faces", *texts
    ):
        ruleset, procedure = standing(*(key := (*stored, len(faces))))
        yield ruleset, Throw(entry, expedition, procedure, read(key, tuple(faces)))


@cached_by(revision)
def scopes(campaign: Campaign) -> list[Scope]:
    """For each ruleset, the latest first: all of its rolls, its sessions, and its expeditions."""
    by_ruleset = defaultdict(list)
    for ruleset, throw in _throws(campaign):
        by_ruleset[ruleset].append(throw)
    names = dict(Expedition.objects.filter(campaign=campaign).values_list("pk", "name"))
    found, titles, numbered = [], Counter[str](), sessions(campaign)
    for n, ((title, _), throws) in enumerate(by_ruleset.items()):
        titles[title] += 1
        title = f"{title}, version {titles[title]}" if titles[title] > 1 else title
        parts = defaultdict(list)
        for throw in throws:
            parts[f"e{throw.expedition_id}", names[throw.expedition_id]].append(throw)
            parts[f"s{(number := numbered.number(throw.entry_id))}", f"Session {number}"].append(
                throw
            )
        some = [Scope(f"{n}{key}", title, name, each) for (key, name), each in parts.items()]
        found.append([Scope(str(n), title, "All", throws), *sorted(some, key=_is_session)[::-1]])
    found.sort(key=lambda each: -each[0].throws[-1].entry_id)
    return [scope for each in found for scope in each]


def _is_session(scope: Scope) -> bool:
    return "s" in scope.key


@cached_by(revision)
def _reports(campaign: Campaign) -> dict[str, Report]:
    return {}


def report(campaign: Campaign, key: str) -> Report | None:
    """Of the scope with that key, or else of the latest ruleset."""
    if not (every := scopes(campaign)):
        return None
    scope, made = next((each for each in every if each.key == key), every[0]), _reports(campaign)
    if scope.key not in made:
        made[scope.key] = _report(campaign, scope)
    return made[scope.key]


def _report(campaign: Campaign, scope: Scope) -> Report:
    throws, lulls = scope.throws, list(_lulls(scope.throws))
    tallies, bars, headline = [*_of_the_pool(throws, lulls), *_events(throws)], [], ""
    if lulls:
        lengths = Counter(min(quiet, LONG) for quiet, *_ in lulls)
        labels = [*map(str, range(LONG)), f"{LONG}+"]
        bars = [
            Bar(label, lengths[n], sum(each.chances[n] for *_, each in lulls))
            for n, label in enumerate(labels)
        ]
        longest, largest = max(each[0] for each in lulls), max(e.procedure.dice for e in throws)
        headline = (
            f"The longest lull was {count(longest, 'turn')}, and the largest roll {largest} dice."
        )
    title, harm = f"{scope.ruleset}: {scope.label}", _harm(campaign, throws)
    headline = f"{headline} {_worst_hit(campaign, harm)}".strip()
    return Report(title, len(throws) >= ENOUGH, headline, tallies, bars, _victims(campaign, harm))


_Lull = tuple[int, int, odds.Lull]


def _lulls(throws: Sequence[Throw]) -> Iterator[_Lull]:
    """Each that ended in a match: its quiet turns, that match's dice, and what was expected."""
    start, quiet = None, 0
    for throw in throws:
        if start is None or start.expedition_id != throw.expedition_id:
            start, quiet = throw, 0
        if not throw.found:
            quiet += 1
        elif isinstance(start.procedure, Pool):
            yield quiet, throw.procedure.dice, odds.lull(start.procedure)
            start = None


def _of_the_pool(throws: Sequence[Throw], lulls: Sequence[_Lull]) -> Iterator[Tally]:
    if not lulls:
        return
    quiet, dice, expected = zip(*lulls, strict=True)
    yield Tally("Quiet turns between matches", fmean(quiet), fmean(each.mean for each in expected))
    yield Tally("Dice in the roll that matched", fmean(dice), fmean(each.dice for each in expected))
    events = (sum(e.times for e in each.found if e.result is not Face.RESPITE) for each in throws)
    pools = Counter(each.procedure for each in throws).items()
    several = sum(float(pool.several()) * n for pool, n in pools if isinstance(pool, Pool))
    yield Tally("Several things at once", sum(each > 1 for each in events), several)


def _events(throws: Sequence[Throw]) -> Iterator[Tally]:
    rolled, expected = Counter[Result](), defaultdict[Result, float](float)
    for match in (match for each in throws for match in each.found):
        rolled[match.result] += match.times
    for procedure, times in Counter(each.procedure for each in throws).items():
        for result, mean in odds.next_step(procedure).expected.items():
            expected[result] += float(mean) * times
    for result in sorted(each for each in expected if expected[each]):
        yield Tally(throws[0].procedure.name(result), rolled[result], expected[result])


# A Grind or a mishap: its kind, and the ids of its character and its item.
_Harm = tuple[str, int, int | None]
_HARMFUL = (Kind.GRIND, Kind.INVENTORY)


def _harm(campaign: Campaign, throws: Sequence[Throw]) -> list[_Harm]:
    entries = {each.entry_id for each in throws}
    harm = Event.objects.filter(entry__campaign=campaign, kind__in=_HARMFUL, tone=Tone.HARM)
    struck = harm.exclude(character=None).values_list("entry", "kind", "character", "item")
    return [(kind, who, item) for entry, kind, who, item in struck if entry in entries]


def _worst_hit(campaign: Campaign, harm: list[_Harm]) -> str:
    """Nothing, if no item stands out."""
    party = roster(campaign).party
    hits = Counter(item for *_, item in harm if item and item in party.items)
    most = max(hits.values(), default=0)
    worst = [pk for pk, times in hits.items() if times == most]
    if most < 2 or len(worst) > 1:
        return ""
    return f"Most mishaps befell {party.describe(party.items[worst[0]])} ({most})."


def _victims(campaign: Campaign, harm: list[_Harm]) -> list[tuple[str, float, float]]:
    hits, kinds = Counter((who, kind) for kind, who, _ in harm), _HARMFUL
    party = roster(campaign).party
    people = [
        e
        for e in party.characters.values()
        if e in party.adventurers or any(hits[e.id, k] for k in kinds)
    ]
    rows = [(e.name, float(hits[e.id, kinds[0]]), float(hits[e.id, kinds[1]])) for e in people]
    if not (hits and rows):
        return []
    share = "An even share", fmean(each[1] for each in rows), fmean(each[2] for each in rows)
    return [*sorted(rows, key=lambda each: -each[1] - each[2]), share]
