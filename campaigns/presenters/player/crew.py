"""What players see of the crew."""

from dataclasses import dataclass

from campaigns.models import Campaign, Crew, DowntimeAction, Event
from campaigns.presenters import dice, tracks
from campaigns.presenters.player.told import Result, lines
from campaigns.presenters.tracks import Tracks
from rules.engine.crew import Phase
from rules.engine.party import Party
from rules.fields import as_value
from rules.models import EntropyLevel


@dataclass(frozen=True, slots=True)
class ClockView:
    id: int
    name: str
    filled: int
    segments: int
    reward: int
    major: bool
    rewarded: bool = False


@dataclass(frozen=True, slots=True)
class CrewView:
    name: str
    phase: str
    cycle: int
    score: str
    operation: str
    tracks: Tracks
    clocks: tuple[ClockView, ...]
    boons: tuple[str, ...]
    # The Friction event, once it is revealed.
    event: str
    # In Downtime: the actions left to each of those present, and the last action taken.
    actions_left: tuple[int, ...]
    result: Result | None


def crew_view(campaign: Campaign, crew: Crew, everyone: Party) -> CrewView:
    rules = campaign.crew_rules
    effect = EntropyLevel.objects.filter(level__lte=crew.entropy).last()
    taken = list(crew.downtime()) if crew.phase == Phase.DOWNTIME else []
    actors, last = [each.character_id for each in taken], taken[-1] if taken else None
    return CrewView(
        name=crew.name,
        phase=crew.phase,
        cycle=crew.cycle,
        score=crew.score,
        operation=crew.operation,
        tracks=tracks.tracks(crew.as_value(), rules, effect.text if effect else ""),
        clocks=tuple(
            as_value(each, ClockView) for each in crew.clocks.filter(archived=False, private=False)
        ),
        boons=tuple(str(boon) for boon in crew.boons.filter(archived=False)),
        event=str(crew.roll) if crew.roll and crew.roll.revealed else "",
        actions_left=tuple(
            rules.actions_each - actors.count(each.id) for each in everyone.adventurers
        ),
        result=_downtime_result(last) if last else None,
    )


def _downtime_result(action: DowntimeAction) -> Result:
    told = lines(Event.objects.filter(entry=action.entry_id))
    return Result(action.entry_id, dice.action_groups(action.pool, action.faces), told)
