"""Can we get home? The odds of the way out, what would better them, and whether supplies last."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from campaigns.models import Campaign, Expedition
from campaigns.models.expedition import Heading
from campaigns.models.wares import prices
from campaigns.presenters.cache import cached_by
from campaigns.presenters.player.supplies import Supplies, supplies
from campaigns.presenters.snapshot import roster
from rules.engine import clock, odds
from rules.engine.party import Item, Party, Place, food, shedding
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
    distance: str
    heading: Heading
    stores: tuple[Store, ...]
    # Whether the light would last through one turn more.
    light_to_spare: bool
    # None with nowhere to go, and where the odds are hidden.
    figures: Figures | None = None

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
    if expedition is None or (turns := expedition.from_safety) is None:
        return None
    step, stores = expedition.pace, supplies(campaign)
    arrival = campaign.now + turns * campaign.seconds(step)
    later = arrival + campaign.seconds(step)
    way = WayHome(
        turns,
        expedition.distance,
        Heading(expedition.heading),
        (_light(stores, _dark(campaign, expedition, arrival)), _food(campaign, arrival)),
        light_to_spare=stores.light_seconds >= _dark(campaign, expedition, later),
    )
    return way if campaign.odds_hidden else with_odds(way, campaign, procedure, spoor_waiting=False)


def with_odds(
    way: WayHome, campaign: Campaign, procedure: Procedure, *, spoor_waiting: bool
) -> WayHome:
    if not way.turns:
        return way

    def clear(changed: Procedure, turns: int) -> float:
        return odds.ahead(changed, turns, spoor_waiting=spoor_waiting).clear

    ahead = odds.ahead(procedure, way.turns, spoor_waiting=spoor_waiting)
    choices = [
        choice._replace(clear=clear(procedure.with_base(base), way.turns))
        for base, choice in (_sheds(campaign) if procedure.base else ())
    ]
    rested = clear(procedure.breathe(in_peril=True), way.turns + 1)
    choices.append(Choice("Take a breather first", _breather_note(way, procedure), rested))
    expected = [
        (name, mean)
        for slug, name in _EXPECTED.items()
        if (mean := ahead.expected.get(slug, 0)) > _SHOWN_AS_ZERO
    ]
    assumed = _assumptions(procedure, spoor_waiting=spoor_waiting)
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


def _dark(campaign: Campaign, expedition: Expedition, until: int) -> int:
    """The seconds for which light is needed, if it is as dark all the way as it is here."""
    lit = expedition.environment.lit(expedition.step) if expedition.environment else "always"
    if lit == "day":
        return clock.night_seconds(campaign.now, until, campaign.dusk, campaign.dawn)
    return until - campaign.now if lit == "never" else 0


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


@cached_by(lambda each: (each.party_changed_at, _but_for_turns(each)))
def _sheds(campaign: Campaign) -> tuple[tuple[int, Choice], ...]:
    """Each lower base friction, and what to leave for it."""
    party = roster(campaign).party
    return tuple(
        (each.base, _leaving(party, each)) for each in shedding.sheds(party, _prices(campaign))
    )


def _leaving(party: Party, shed: shedding.Shed) -> Choice:
    notes = [f"base friction {shed.base}"]
    if shed.worth:
        notes.append(f"worth {shed.worth:,}{' and more' if shed.unpriced else ''}")
    if shed.last:
        notes.append(f"leaves the party with no {' and no '.join(shed.last)}")
    moves = ",".join(f"{item.id}:{Place.GROUND}" for item in shed.items)
    what = f"Leave {listed(_named(party, item) for item in shed.items)}"
    return Choice(what, " · ".join(notes), 0, moves)


def _named(party: Party, item: Item) -> str:
    name = party.describe(item) if party.carrier(item) else the(item.name)
    return f"{name} with all in it" if party.contents(item) else name
