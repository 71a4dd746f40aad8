"""The crew's clocks and boons, secret ones too."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Boon, Campaign, Clock
from campaigns.presenters import cache
from campaigns.presenters.cache import cached_by, revision
from rules.fields import as_value


@dataclass(frozen=True, slots=True)
class ClockView:
    id: int
    name: str
    filled: int
    segments: int
    reward: int
    major: bool
    rewarded: bool = False
    for_score: bool = False
    # Its progress is hidden, so it has no segments here.
    veiled: bool = False
    private: bool = False


class Projects(NamedTuple):
    clocks: tuple[Clock, ...]
    boons: tuple[Boon, ...]


def _clocks(campaign: Campaign) -> list[Clock]:
    return [each for each in cache.rows(Clock, campaign) if each.crew_id == campaign.crew_id]


@cached_by(revision)
def projects(campaign: Campaign) -> Projects:
    boons = Boon.objects.filter(crew=campaign.crew_id or 0, archived=False).select_related(
        "character"
    )
    return Projects(tuple(each for each in _clocks(campaign) if not each.faction_id), tuple(boons))


@cached_by(revision)
def faction_clocks(campaign: Campaign) -> list[Clock]:
    return [each for each in _clocks(campaign) if each.faction_id]


def shown_to_players(clocks: Iterable[Clock]) -> tuple[ClockView, ...]:
    return tuple(_public(each) for each in clocks if not each.private)


def _public(clock: Clock) -> ClockView:
    if clock.veiled:
        return ClockView(
            clock.pk, clock.name, 0, 0, 0, False, for_score=clock.for_score, veiled=True
        )
    return as_value(clock, ClockView)
