from typing import Any

from django.db import models

from campaigns.models.campaign import Step
from campaigns.models.journal import State
from rules.engine.expedition import turn as engine
from rules.engine.library import tables
from rules.engine.pool import MAX_POOL
from rules.engine.procedures import Memory
from rules.engine.words import count
from rules.fields import between
from rules.models import Environment

MAX_DISTANCE = 999


class Heading(models.IntegerChoices):
    """What each turn adds to the distance from safety."""

    OUT = -1, "Heading home"
    STAYING = 0, "Staying"
    DEEPER = 1, "Going deeper"


class Expedition(State):
    name = models.CharField(max_length=80)
    # Cleared when the expedition ends, so that only a place in use is kept from deletion.
    environment = models.ForeignKey(Environment, models.PROTECT, null=True, blank=True)
    in_peril = models.BooleanField(default=True)
    turn = models.PositiveIntegerField(default=0)
    seconds = models.PositiveBigIntegerField(default=0)
    step = models.CharField(max_length=5, choices=Step, default=Step.TURN)
    # None until the first roll: the pool then follows base friction.
    pool = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(0, MAX_POOL))
    # What the checks other than the pool remember, each under its own name.
    checks = models.JSONField(default=dict, blank=True)
    # The names of the ruleset's switches of base friction that are on.
    switches = models.JSONField(default=list, blank=True)
    # How many turns the party is from safety, once the GM has said, and what each turn adds.
    from_safety = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=between(0, MAX_DISTANCE)
    )
    heading = models.SmallIntegerField(choices=Heading, default=Heading.STAYING.value)
    # The party is at a place of a site, as its `Group`s say.
    in_site = models.BooleanField(default=False)
    # A camp that monsters have interrupted: the watches that it still needs, and its day.
    camp_watches = models.PositiveSmallIntegerField(null=True, blank=True, validators=between(0, 2))
    camp_day = models.PositiveIntegerField(default=0)
    encounter = models.ForeignKey(
        "Encounter", models.SET_NULL, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return self.name

    @property
    def memory(self) -> Memory:
        """What every procedure remembers. Switching to another leaves it all as it is."""
        return {**self.checks, "pool": self.pool}

    @property
    def pace(self) -> Step:
        """The step that the party travels by, which a fight only interrupts."""
        fight = self.encounter if self.step == Step.ROUND else None
        step = fight.step_before if fight else self.step
        return Step.WATCH if step == Step.WATCH else Step.TURN

    @property
    def distance(self) -> str:
        """From safety, in words."""
        units = ("watch", "watches") if self.pace == Step.WATCH else ("turn",)
        return count(self.from_safety or 0, *units)

    def remember(self, memory: Memory) -> set[str]:
        """Returns the names of the fields that hold it."""
        checks = {**self.memory, **memory}
        self.pool, self.checks = checks.pop("pool"), checks
        return {"pool" if name == "pool" else "checks" for name in memory}


def protect_if_waiting(collector: Any, field: Any, spoors: Any, using: str) -> None:
    """An environment cannot be deleted from under a waiting spoor. Its past ones go with it."""
    if waiting := spoors.filter(archived=False):
        models.PROTECT(collector, field, waiting, using)
    models.CASCADE(collector, field, spoors, using)


class Spoor(State):
    """The encounter that waits in one environment, with its rows as they read at the time."""

    environment = models.ForeignKey(Environment, protect_if_waiting, null=True, blank=True)
    rows = models.JSONField(default=list, blank=True)
    extras = models.PositiveSmallIntegerField(default=0)
    turn = models.PositiveIntegerField()

    def __str__(self) -> str:
        return engine.describe(self.as_value())

    def as_value(self) -> engine.Spoor:
        return engine.Spoor(tables.load_rows(self.rows), self.extras)


class Timer(State):
    LIMIT = 50

    name = models.CharField(max_length=160)
    seconds = models.PositiveBigIntegerField()
    left = models.PositiveBigIntegerField()
    private = models.BooleanField("only the GM sees it", default=False)
    # What is burning, or whom it is about.
    item = models.ForeignKey("Item", models.CASCADE, null=True, blank=True)
    character = models.ForeignKey("Character", models.CASCADE, null=True, blank=True)
    # It runs only while that character has this condition.
    condition = models.CharField(max_length=40, blank=True, default="")
    is_light = models.BooleanField(default=False)
    # A light that has been put out keeps its time.
    paused = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def burning(self) -> bool:
        return self.is_light and not self.paused

    @property
    def is_set_down(self) -> bool:
        """A lamp that nobody holds. It burns on, and lights nothing for the party."""
        return self.is_light and bool(self.item_id) and not self.character_id
