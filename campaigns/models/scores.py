"""What a crew keeps when its Scores are played here."""

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.characters import Character
from campaigns.models.crew import Crew
from campaigns.models.journal import History, State
from rules.engine.crew import score
from rules.engine.crew.score import Effect, Outcome, Position, RollKind
from rules.engine.crew.stress import HARM_BOXES, HEALING
from rules.fields import between, choices
from rules.importers.friction_events import MAX_TYPES
from rules.models import Operation
from rules.models.crew import EventCells
from rules.models.crew_rules import MAX_STRESS

MAX_COUNT = 9999
MAX_TRAUMAS = 12
MAX_HARM = 60
LOADS = {3: "Light", 5: "Normal", 6: "Heavy"}
# Harm or a trauma that has not been written down yet.
UNNAMED = "Unnamed"


def validate_traumas(text: str) -> None:
    lines = text.splitlines()
    if len(lines) > MAX_TRAUMAS or any(len(line) > MAX_HARM for line in lines):
        raise ValidationError(f"Give up to {MAX_TRAUMAS} traumas of {MAX_HARM} characters each.")


def _harm(name: str) -> models.CharField[str, str]:
    return models.CharField(name, max_length=MAX_HARM, blank=True)


class Member(models.Model):
    """A character's stress, traumas and harm.

    A blank row means what no row does. So making one is no change to the game, and undo never has
    to unmake it from under a later entry.
    """

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    stress = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_STRESS))
    traumas = models.TextField(blank=True, validators=[validate_traumas])
    # A column for each box, so that an undo of one harm is not blocked by another.
    lesser = _harm("level 1 harm: less effect")
    lesser2 = _harm("second level 1 harm")
    moderate = _harm("level 2 harm: −1d")
    moderate2 = _harm("second level 2 harm")
    severe = _harm("level 3 harm: needs help")
    fatal = _harm("level 4 harm: fatal")
    healing = models.PositiveSmallIntegerField(default=0, validators=between(0, HEALING - 1))
    # For the Score under way: 0 until it is chosen, and each thing declared, with its Load.
    load = models.PositiveSmallIntegerField(default=0, choices=[(0, "Not chosen"), *LOADS.items()])
    gear = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name = "stress and harm"
        verbose_name_plural = "stress and harm"

    def __str__(self) -> str:
        return str(self.character)

    @property
    def campaign(self) -> Campaign:
        return self.character.campaign

    @property
    def trauma_names(self) -> tuple[str, ...]:
        return tuple(line.strip() for line in self.traumas.splitlines() if line.strip())

    @property
    def boxes(self) -> dict[str, str]:
        return {box: getattr(self, box) for box in HARM_BOXES}

    @property
    def harm(self) -> tuple[tuple[int, str], ...]:
        """Each with its level, the worst first."""
        return tuple((HARM_BOXES[box], text) for box, text in reversed(self.boxes.items()) if text)


class Counter(State):
    LIMIT = 30

    crew = models.ForeignKey(Crew, models.CASCADE, related_name="counters")
    name = models.CharField(max_length=60)
    each = models.BooleanField("one for each character", default=False)
    value = models.SmallIntegerField(default=0, validators=between(-MAX_COUNT, MAX_COUNT))
    top = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(1, MAX_COUNT))
    private = models.BooleanField("only the GM sees it", default=False)

    def __str__(self) -> str:
        return self.name


class Holding(models.Model):
    """One character's part of a counter. As with a `Member`, 0 means what no row does."""

    counter = models.ForeignKey(Counter, models.CASCADE, related_name="holdings")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    value = models.SmallIntegerField(default=0, validators=between(-MAX_COUNT, MAX_COUNT))

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["counter", "character"], name="held_once")]

    def __str__(self) -> str:
        return f"{self.character}’s {self.counter}"


class ScoreRoll(History):
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="rolls")
    cycle = models.PositiveIntegerField()
    phase = models.CharField(max_length=10)
    kind = models.CharField(max_length=10, choices=choices(RollKind))
    # Whoever rolled, or led the group, and with which of the twelve Actions.
    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True)
    action = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(0, 11))
    # For each who rolled: their "name", their "pool" and its "faces".
    hands = models.JSONField()
    position = models.CharField(max_length=10, choices=choices(Position), blank=True)
    effect = models.CharField(max_length=10, choices=choices(Effect), blank=True)
    private = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind.title()} roll in Score {self.cycle}"

    @property
    def outcome(self) -> Outcome:
        return score.best(score.outcome(hand["pool"], hand["faces"]) for hand in self.hands)

    @property
    def severity(self) -> int:
        """The level of harm, or the ticks toward trouble, that its position threatens."""
        return Position(self.position or Position.RISKY).severity

    @classmethod
    def under_way(cls, crew: Crew) -> bool:
        """Whether its Score has had an engagement roll or an action, which everyone has seen."""
        kinds = (RollKind.ENGAGEMENT, RollKind.ACTION, RollKind.GROUP)
        rolls = cls.objects.filter(crew=crew, cycle=crew.cycle, phase=crew.phase, kind__in=kinds)
        return rolls.filter(entry__standing=True).exists()


class OwnOperation(State, EventCells):
    """A type of Score in the campaign's own Friction Events table."""

    LIMIT = MAX_TYPES

    name = models.CharField("operation type", max_length=40)

    class Meta(State.Meta):
        verbose_name = "campaign’s own operation type"

    def __str__(self) -> str:
        return self.name


def operations(campaign: Campaign) -> "models.QuerySet[Operation] | models.QuerySet[OwnOperation]":
    """The Friction Events table that a campaign plays by."""
    own = OwnOperation.objects.filter(campaign=campaign, archived=False)
    return own or Operation.objects.all()
