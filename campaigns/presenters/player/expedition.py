"""What players see of the expedition."""

import math
from dataclasses import dataclass

from campaigns.models import Campaign, Expedition, Step, Timer
from campaigns.presenters.expedition import outlook
from campaigns.presenters.expedition.outlook import Chances, Outlook
from campaigns.presenters.player.way_home import WayHome, way_home
from campaigns.presenters.snapshot import roster, snapshot
from rules.engine import words


@dataclass(frozen=True, slots=True)
class TimerView:
    id: int
    name: str
    left: int
    seconds: int
    remaining: str
    # Whose condition it times, if it does.
    ailing: int | None = None


@dataclass(frozen=True, slots=True)
class ExpeditionView:
    name: str
    place: str
    turn: int
    in_peril: bool
    outlook: Outlook
    chances: Chances | None
    timers: tuple[TimerView, ...]
    # Once the GM has said how far the party is from safety.
    way_home: WayHome | None = None


def expedition_view(campaign: Campaign, expedition: Expedition) -> ExpeditionView:
    people, rules = roster(campaign), campaign.rules
    ahead = outlook.outlook(expedition.memory, people.load, rules, campaign.friction(rules))
    chances = None
    if not campaign.odds_hidden:
        # Whether a spoor waits is a secret, which the odds must not give away.
        chances = outlook.chances(ahead, people.party, rules, spoor_waiting=False)
    return ExpeditionView(
        name=expedition.name,
        place=expedition.environment.name if expedition.environment else "",
        turn=expedition.turn,
        in_peril=expedition.in_peril,
        outlook=ahead,
        chances=chances,
        timers=timer_views(campaign, expedition.step),
        way_home=way_home(campaign, ahead.procedure),
    )


def timer_views(campaign: Campaign, step: str, *, private: bool = False) -> tuple[TimerView, ...]:
    timers = (timer for timer in snapshot(campaign).timers if timer.private == private)
    return tuple(timer_view(timer, campaign, step) for timer in timers)


def timer_view(timer: Timer, campaign: Campaign, step: str) -> TimerView:
    remaining = _left(timer, campaign, step)
    ailing = timer.character_id if timer.condition else None
    return TimerView(timer.pk, timer.name, timer.left, timer.seconds, remaining, ailing)


def _left(timer: Timer, campaign: Campaign, step: str) -> str:
    """In the unit that the table is counting in, and rounded up: it lasts into that one."""
    rounds = math.ceil(timer.left / campaign.seconds(Step.ROUND))
    turns = math.ceil(timer.left / campaign.seconds(Step.TURN))
    is_brief = timer.seconds < campaign.seconds(Step.TURN)
    if rounds <= 20 and (is_brief or step == Step.ROUND):
        return words.count(rounds, "round")
    if turns <= 36 and step == Step.TURN and not is_brief:
        return words.count(turns, "turn")
    return words.duration(math.ceil(timer.left / 60) * 60)
