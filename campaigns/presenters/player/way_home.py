"""Can we get home? The odds of the way out, what would better them, and whether supplies last."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from campaigns.models import Campaign
from campaigns.models.expedition import Heading
from campaigns.models.wares import prices
from campaigns.presenters.cache import cached_by
from campaigns.presenters.player.route import Stretch, route_home
from campaigns.presenters.player.supplies import Supplies, supplies
from campaigns.presenters.snapshot import roster
from rules.engine import clock, odds
from rules.engine.party import Item, Party, Spot, food, shedding
from rules.engine.pool import Face
from rules.engine.procedures import Procedure
from rules.engine.results import Hazard
from rules.engine.words import count, duration, listed, the

# What is worth expecting, and what it is called.
_SHOWN_AS_ZERO = 0.05
_EXPECTED = {
    Face.INVENTORY.slug: "mishaps",
    Face.GRIND.slug: "Grinds",
    Hazard.EXHAUSTION.slug: "exhaustions",
    Hazard.GUTTERING.slug: "gutterings",
    Hazard.BURNOUT.slug: "lights out",
}


class Store(NamedTuple):
    """Light or food, against what the way home takes."""

    name: str
    lasts: bool
    verdict: str
    detail: str


class Choice(NamedTuple):
    what: str
    detail: str
    # The chance of no monsters, once it is done.
    clear: float
    # For a load that is shed, the moves that Adjust packs opens with.
    moves: str = ""


@dataclass(frozen=True, slots=True)
class Figures:
    clear: float
    expected: tuple[tuple[str, float], ...]
    choices: tuple[Choice, ...]
    assumed: str


@dataclass(frozen=True, slots=True)
class WayHome:
    turns: int
    # "3 turns to Gatehouse", and the places on the way.
    distance: str
    by: str
    # None in a site, where the route is followed and not counted by hand.
    heading: Heading | None
    stores: tuple[Store, ...] = ()
    # Whether the light would last through one turn more.
    light_to_spare: bool = True
    legs: tuple[odds.Leg, ...] = ()
    # None with nowhere to go, and where the odds are hidden.
    figures: Figures | None = None
    is_lost: bool = False

    @property
    def headings(self) -> list[Heading]:
        """Those that the party can take from here."""
        return [each for each in Heading if self.turns or each != Heading.OUT]

    @property
    def short(self) -> list[Store]:
        return [each for each in self.stores if not each.lasts]


def way_home(campaign: Campaign, procedure: Procedure) -> WayHome | None:
    """As players know it: whether a spoor waits is a secret, which the odds must not give away."""
    expedition = campaign.expedition
    if expedition is None or (expedition.from_safety is None and not expedition.in_site):
        return None
    if (route := route_home(campaign, expedition)) is None:
        return WayHome(0, "", "", None, is_lost=True)
    stores, legs = supplies(campaign), route.stretches
    dark, arrival = _darkness(campaign, legs)
    longer = (*(each._replace(turns=1) for each in legs[:1]), *legs)
    way = WayHome(
        route.turns,
        f"{route.length} {f'to {route.to}' if route.to else 'from safety'}",
        route.by,
        None if expedition.in_site else Heading(expedition.heading),
        (_light(stores, dark), _food(campaign, arrival)),
        light_to_spare=stores.light_seconds >= _darkness(campaign, longer)[0],
        legs=tuple(_leg(each, procedure) for each in legs),
    )
    return way if campaign.odds_hidden else with_odds(way, campaign, procedure)


def _leg(stretch: Stretch, procedure: Procedure) -> odds.Leg:
    rolls = stretch.turns if stretch.step in procedure.steps else 0
    return odds.Leg(stretch.environment and stretch.environment.pk, rolls)


def with_odds(
    way: WayHome, campaign: Campaign, procedure: Procedure, waiting: Collection[int | None] = ()
) -> WayHome:
    """`waiting` has the environments in which a spoor waits."""
    if not way.turns:
        return way
    ahead, (first, *rest) = odds.along(procedure, way.legs, waiting), way.legs
    choices = [
        choice._replace(clear=odds.along(procedure.with_base(base), way.legs, waiting).clear)
        for base, choice in (_sheds(campaign) if procedure.base else ())
    ]
    longer = [first._replace(turns=first.turns + bool(first.turns)), *rest]
    rested = odds.along(procedure.breathe(in_peril=True), longer, waiting).clear
    choices.append(Choice("Take a breather first", _breather_note(way, procedure), rested))
    expected = [
        (name, mean)
        for slug, name in _EXPECTED.items()
        if (mean := ahead.expected.get(slug, 0)) > _SHOWN_AS_ZERO
    ]
    assumed = _assumptions(procedure, spoor_waiting=bool(waiting))
    return replace(way, figures=Figures(ahead.clear, tuple(expected), tuple(choices), assumed))


def _breather_note(way: WayHome, procedure: Procedure) -> str:
    notes = ["one turn more"]
    if procedure.due:
        notes.append("spares everyone a condition")
    if not way.light_to_spare:
        notes.append("the light runs out")
    return " · ".join(notes)


def _assumptions(procedure: Procedure, *, spoor_waiting: bool) -> str:
    assumed = [f"base friction stays at {procedure.base}"] if procedure.has_base else []
    if procedure.spoor_moves_odds and not spoor_waiting:
        assumed.append("no spoor is waiting")
    return listed([*assumed, "the whole way is in peril", "nothing delays the party"])


def _light(stores: Supplies, needed: int) -> Store:
    if not needed:
        return Store("Light", True, "is not needed", "")
    lasts, minutes = stores.light_seconds >= needed, math.ceil(needed / 60)
    detail = f"{stores.light_left} left, {duration(minutes * 60)} needed"
    return Store("Light", lasts, "lasts" if lasts else "runs out", detail)


def _food(campaign: Campaign, arrival: int) -> Store:
    people = roster(campaign)
    fed_days = (people.fed[each.id] for each in people.party.adventurers)
    if not (needed := food.needed(fed_days, campaign.now, arrival)):
        return Store("Food", True, "lasts", "no meal is due")
    held = food.rations(people.party)
    lasts, detail = held >= needed, f"{count(held, 'ration')} left, {needed} needed"
    return Store("Food", lasts, "lasts" if lasts else "runs out", detail)


def _but_for_turns(campaign: Campaign) -> object:
    """It stays the same while nothing happens but one turn after another."""
    expedition = campaign.expedition
    return expedition and (expedition.pk, campaign.revision - expedition.turn)


_prices = cached_by(_but_for_turns)(prices)


@cached_by(lambda each: (each.party_changed_at, _but_for_turns(each), each.friction()))
def _sheds(campaign: Campaign) -> tuple[tuple[int, Choice], ...]:
    """Each lower base friction, and what to leave for it."""
    party, friction = roster(campaign).party, campaign.friction()
    sheds = shedding.sheds(party, _prices(campaign), friction) if friction else []
    return tuple((each.base, _leaving(party, each)) for each in sheds)


def _leaving(party: Party, shed: shedding.Shed) -> Choice:
    notes = [f"base friction {shed.base}"]
    if shed.worth:
        notes.append(f"worth {shed.worth:,}{' and more' if shed.unpriced else ''}")
    if shed.last:
        notes.append(f"leaves the party with no {' and no '.join(shed.last)}")
    moves = ",".join(f"{item.id}:{Spot.GROUND}" for item in shed.items)
    what = f"Leave {listed(_named(party, item) for item in shed.items)}"
    return Choice(what, " · ".join(notes), 0, moves)


def _named(party: Party, item: Item) -> str:
    name = party.describe(item) if party.carrier(item) else the(item.name)
    return f"{name} with all in it" if party.contents(item) else name


def _darkness(campaign: Campaign, stretches: Iterable[Stretch]) -> tuple[int, int]:
    """The seconds for which light is needed on the way, and the moment of arrival."""
    dark, now = 0, campaign.now
    for environment, step, turns in stretches:
        since, now = now, now + turns * campaign.seconds(step)
        lit = environment.lit(step) if environment else "always"
        if lit == "day":
            dark += clock.night_seconds(since, now, campaign.dusk, campaign.dawn)
        elif lit == "never":
            dark += now - since
    return dark, now
