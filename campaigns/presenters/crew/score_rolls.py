"""The crew's last roll, and what it offers next."""

from dataclasses import dataclass

from campaigns.models import Campaign, Event, ScoreRoll
from campaigns.presenters import dice
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.snapshot import snapshot
from rules.engine.crew import score
from rules.engine.crew.score import Effect, Outcome, Position, RollKind


@dataclass(frozen=True, slots=True)
class LastRoll:
    roll: ScoreRoll
    events: tuple[Event, ...]

    @property
    def dice(self) -> tuple[dice.Group, ...]:
        hands = self.roll.hands
        if len(hands) == 1:
            return dice.action_groups(hands[0]["pool"], hands[0]["faces"])
        counts = self.roll.outcome
        return tuple(
            dice.Group(
                tuple(sorted(hand["faces"], reverse=hand["pool"] > 0)),
                hand["name"],
                "match" if score.outcome(hand["pool"], hand["faces"]) is counts else "idle",
            )
            for hand in hands
        )

    @property
    def severity(self) -> int:
        return Position(self.roll.position or Position.RISKY).severity

    @property
    def ticks(self) -> int:
        """By the effect. A failure ticks toward trouble instead, by the position."""
        if self.roll.kind == RollKind.FORTUNE:
            return (1, 2, 3, 5)[list(Outcome).index(self.roll.outcome)]
        if not self.roll.effect:
            return 0
        failed = self.roll.outcome is Outcome.FAILURE
        return self.severity if failed else Effect(self.roll.effect).ticks

    @property
    def attribute(self) -> int:
        """The one that the Action belongs to."""
        return (self.roll.action or 0) // 4

    @property
    def has_consequences(self) -> bool:
        clean = self.roll.outcome in (Outcome.SUCCESS, Outcome.CRITICAL)
        return self.roll.kind in (RollKind.ACTION, RollKind.GROUP) and not clean

    @property
    def reason(self) -> str:
        """For Friction that comes of it. Players read that."""
        return self.events[0].text.rstrip(".")[:170] if self.events[0].public else "Bad luck"


def _latest(campaign: Campaign, **which: bool) -> LastRoll | None:
    if (crew := campaign.crew) is None or not crew.plays_scores:
        return None
    roll = crew.rolls.filter(entry__standing=True, **which).last()
    if roll is None or (roll.cycle, roll.phase) != (crew.cycle, crew.phase):
        return None
    recent = [
        each for each in reversed(snapshot(campaign).recent) if each.entry_id == roll.entry_id
    ]
    events = tuple(recent or Event.objects.filter(entry=roll.entry_id))
    return LastRoll(roll, events) if events else None


@cached_by(revision)
def last_roll(campaign: Campaign) -> LastRoll | None:
    return _latest(campaign)


def last_public_roll(campaign: Campaign) -> LastRoll | None:
    last = last_roll(campaign)
    return _latest(campaign, private=False) if last and last.roll.private else last
