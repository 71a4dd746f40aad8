"""What players see of the crew."""

from dataclasses import dataclass, field

from campaigns.models import Campaign, Crew
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.crew import tracks
from campaigns.presenters.crew.factions import Dealings, dealings
from campaigns.presenters.crew.projects import ClockView, projects, shown_to_players
from campaigns.presenters.crew.scores import Scene, scene
from campaigns.presenters.crew.tracks import Tracks
from rules.engine.crew.cycle import Phase
from rules.engine.crew.event_effects import terms_in
from rules.engine.party import Party
from rules.models import EntropyLevel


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
    # In Downtime: the actions left to each of those present.
    actions_left: tuple[int, ...]
    # Whether a downtime action has been taken.
    begun: bool = False
    # None if the crew plays its Scores elsewhere.
    scene: Scene | None = None
    # What the words of the Friction event mean.
    terms: tuple[str, ...] = ()
    # Each boon that waits for its name: its id, and its character's.
    unnamed_boons: tuple[tuple[int, int], ...] = ()
    event_leads: bool = False
    dealings: Dealings = field(default_factory=Dealings)

    @property
    def projects(self) -> list[ClockView]:
        return [each for each in self.clocks if not (self.scene and each.for_score)]

    @property
    def score_clocks(self) -> list[ClockView]:
        return [each for each in self.clocks if self.scene and each.for_score]

    @property
    def leads(self) -> bool:
        """Whether a Score is being played here."""
        return bool(self.scene and self.scene.in_score)


@cached_by(revision)
def _levels(campaign: Campaign) -> list[EntropyLevel]:
    return list(EntropyLevel.objects.order_by("-level"))


def crew_view(campaign: Campaign, crew: Crew, everyone: Party) -> CrewView:
    rules = campaign.crew_rules
    effect = next((each for each in _levels(campaign) if each.level <= crew.entropy), None)
    taken = list(crew.downtime()) if crew.phase == Phase.DOWNTIME else []
    actors = [each.character_id for each in taken]
    clocks, boons = projects(campaign)
    known = crew.roll if crew.roll and crew.roll.revealed else None
    return CrewView(
        name=crew.name,
        phase=crew.phase,
        cycle=crew.cycle,
        score=crew.score,
        operation=crew.operation,
        tracks=tracks.tracks(crew.as_value(), rules, effect.text if effect else ""),
        clocks=shown_to_players(clocks),
        boons=tuple(str(boon) for boon in boons),
        event=str(known or ""),
        actions_left=tuple(
            (1 if crew.at_war else rules.actions_each) - actors.count(each.id)
            for each in everyone.adventurers
        ),
        begun=bool(taken),
        dealings=dealings(campaign, secrets=False),
        event_leads=bool(known) and crew.is_defined_by_event,
        unnamed_boons=tuple((each.pk, each.character_id) for each in boons if not each.text),
        scene=scene(campaign, crew, secrets=False) if crew.rolls_here else None,
        terms=terms_in(known.text, known.effect) if known else (),
    )
