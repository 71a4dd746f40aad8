"""The day and hour, and the party's food, light and money."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Campaign, Timer
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.snapshot import roster, snapshot
from rules.engine import clock
from rules.engine.party import LightPart, Party, Wear, food, lights
from rules.engine.words import duration
from rules.models import Environment


class Light(NamedTuple):
    id: int
    name: str
    holder_id: int | None
    burning: bool


class Spark(NamedTuple):
    """Something that could be lit next: an item, or a light that was put out."""

    route: str
    id: int
    name: str
    holder_id: int | None


@dataclass(frozen=True, slots=True)
class Supplies:
    when: str
    is_night: bool
    food_days: int
    light_seconds: int
    # It is dark here now, and nothing burns.
    no_light: bool
    lights: tuple[Light, ...]
    sparks: tuple[Spark, ...]
    purse: int
    owed: int

    @property
    def light_left(self) -> str:
        minutes = math.ceil(self.light_seconds / 60)
        return f"{minutes // 60} h" if minutes >= 600 else duration(minutes * 60)


@cached_by(revision)
def supplies(campaign: Campaign) -> Supplies:
    expedition = campaign.expedition
    return supplies_of(
        campaign, roster(campaign).party, expedition.environment if expedition else None
    )


def supplies_of(campaign: Campaign, party: Party, environment: Environment | None) -> Supplies:
    """Of the whole party, or of one group."""
    now, expedition = campaign.now, campaign.expedition
    timers = [each for each in snapshot(campaign).timers if each.is_light and not each.private]
    here = {None, *(each.id for each in party.company)}
    held = [each for each in timers if each.character_id in here and not each.is_set_down]
    burning = [each for each in held if each.burning]
    out = [each for each in held if each.paused]
    lit = environment.lit(expedition.step) if expedition and environment else "always"
    is_night = campaign.is_night
    is_out_at_night = is_night and bool(expedition and expedition.in_peril)
    no_light = (lit == "never" or (lit == "day" and is_out_at_night)) and not burning
    seconds = lights.seconds_left(
        party, (each.left for each in burning), (each.item_id for each in timers)
    )
    return Supplies(
        when=clock.label(now),
        is_night=is_night,
        food_days=food.days(party),
        light_seconds=seconds + sum(each.left for each in out),
        no_light=no_light,
        lights=tuple(Light(each.pk, each.name, each.character_id, each.burning) for each in timers),
        sparks=_sparks(party, out) if no_light else (),
        purse=campaign.purse,
        owed=campaign.owed,
    )


def _sparks(party: Party, out: list[Timer]) -> tuple[Spark, ...]:
    unusable = {pk for pk, item in party.items.items() if item.wear != Wear.SOUND}
    again = [each for each in out if each.item_id not in unusable]
    fuel = lights.can_be_lit(party)
    lamps = lights.lamps(party) if any(each.light_part == LightPart.FUEL for each in fuel) else []
    fresh = dict.fromkeys([*lamps, *(each for each in fuel if each.light_part != LightPart.FUEL)])
    return (
        *(Spark("relight", each.pk, each.name, each.character_id) for each in again),
        *(
            Spark("light", item.id, party.describe(item), who.id)
            for item in fresh
            if (who := party.carrier(item))
        ),
    )
