"""What can still be made of each of the crew's rolls in the feed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from campaigns.models import Campaign, Clock, ScoreRoll
from campaigns.presenters.crew.projects import projects
from campaigns.presenters.crew.scores import MemberView, Scene
from campaigns.presenters.feed import Result
from rules.engine.crew.score import Effect, Outcome, RollKind, is_withdrawal


@dataclass(frozen=True, slots=True)
class FollowUps:
    """Each is offered until an entry that stands has taken it up, under its `Entry.follow_up`."""

    entry_id: int
    ticks: int
    clocks: tuple[Clock, ...]
    roller: MemberView | None
    # The level of harm that it can deal, or 0.
    harm: int
    resist: str
    # Why Friction would be added or burned, or nothing if it cannot be. Players read it.
    reason: str
    # The GM has since made a roll, or followed up a later one. No player's act folds anything.
    is_folded: bool = False

    def __bool__(self) -> bool:
        return bool(self.clocks or self.harm or self.resist or self.reason)


def follow_ups(campaign: Campaign, scene: Scene, feed: Sequence[Result]) -> dict[int, FollowUps]:
    """By entry, for the rolls of this part of the cycle."""
    rolls = open_rolls(campaign, feed)
    if not rolls:
        return {}
    since = campaign.entries.filter(pk__gt=rolls[-1][1].entry_id, standing=True)
    by_gm = set(since.exclude(follow_up="").values_list("follow_up", flat=True))
    clocks = [each for each in projects(campaign).clocks if each.for_score and not each.done]
    resists = resistances(campaign, feed)
    taken = by_gm | {
        f"{roll.entry_id}-resist"
        for roll, after in _with_the_next(campaign, feed)
        if after and after.kind == RollKind.RESIST
    }
    found, has_moved_on = {}, False
    for result, roll in rolls:
        offers = _offers(result, roll, scene, clocks, taken, resists.get(roll.entry_id, ""))
        found[roll.entry_id] = replace(offers, is_folded=has_moved_on and bool(offers))
        is_followed_up = any(each.startswith(f"{roll.entry_id}-") for each in by_gm)
        has_moved_on |= is_followed_up or (result.by_gm and roll.kind != RollKind.RESIST)
    return found


def open_rolls(campaign: Campaign, feed: Sequence[Result]) -> list[tuple[Result, ScoreRoll]]:
    crew = campaign.crew
    now = crew and (crew.pk, crew.cycle, crew.phase)
    rolls = ((each, each.score_roll) for each in feed if each.score_roll)
    return [(each, roll) for each, roll in rolls if (roll.crew_id, roll.cycle, roll.phase) == now]


def _with_the_next(
    campaign: Campaign, feed: Sequence[Result]
) -> Iterator[tuple[ScoreRoll, ScoreRoll | None]]:
    """Each roll that has consequences, and the one that its character made next."""
    later: dict[int | None, ScoreRoll] = {}
    for _, roll in open_rolls(campaign, feed):
        if _has_consequences(roll):
            yield roll, later.get(roll.character_id)
        later[roll.character_id] = roll


def resistances(campaign: Campaign, feed: Sequence[Result]) -> dict[int, str]:
    """By entry, the roll that resists its consequences. Only a character's last roll has one."""
    return {
        # Four Actions belong to each attribute.
        roll.entry_id: f"resist-{roll.character_id}-{(roll.action or 0) // 4}"
        for roll, after in _with_the_next(campaign, feed)
        if after is None
    }


def _offers(
    result: Result,
    roll: ScoreRoll,
    scene: Scene,
    clocks: Sequence[Clock],
    taken: Collection[str],
    resist: str,
) -> FollowUps:
    def is_open(name: str) -> bool:
        return f"{roll.entry_id}-{name}" not in taken

    roller = scene.member(roll.character_id)
    at_risk = bool(_has_consequences(roll) and roller and roller.present)
    costs_friction = _has_consequences(roll) and scene.in_score and is_open("friction")
    first = result.events[0]
    reason = first.text.rstrip(".")[:170] if first.public else "Bad luck"
    ticks = _ticks(roll)
    return FollowUps(
        entry_id=roll.entry_id,
        ticks=ticks,
        clocks=tuple(each for each in clocks if ticks and is_open(f"tick-{each.pk}")),
        roller=roller,
        # Once it has been resisted, it is a level less.
        harm=roll.severity - (not is_open("resist")) if at_risk and is_open("harm") else 0,
        resist=resist if at_risk else "",
        reason=reason if costs_friction else "",
    )


def _ticks(roll: ScoreRoll) -> int:
    """By the effect. A failure ticks toward trouble instead, by the position."""
    if roll.kind == RollKind.FORTUNE:
        return (1, 2, 3, 5)[list(Outcome).index(roll.outcome)]
    if not roll.effect or is_withdrawal(roll.position, roll.outcome):
        return 0
    return roll.severity if roll.outcome is Outcome.FAILURE else Effect(roll.effect).ticks


def _has_consequences(roll: ScoreRoll) -> bool:
    clean = roll.outcome in (Outcome.SUCCESS, Outcome.CRITICAL)
    clean |= is_withdrawal(roll.position, roll.outcome)
    return roll.kind in (RollKind.ACTION, RollKind.GROUP) and not clean
