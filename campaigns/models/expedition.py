from typing import Any

from django.db import models

from campaigns.models.campaign import Step
from campaigns.models.journal import Entry, History, State
from rules.engine import pool, tables
from rules.engine import turn as engine
from rules.engine.house_rules import Draft, HouseRules
from rules.engine.pool import MAX_POOL
from rules.fields import between
from rules.models import Environment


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

    def __str__(self) -> str:
        return self.name

    def latest_play(self) -> Entry | None:
        """The turn, breather, rest or roll whose result is on the table."""
        plays = Entry.objects.filter(expedition=self, kind=Entry.Kind.PLAY, standing=True)
        return plays.order_by("-id").first()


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

    def __str__(self) -> str:
        return self.name


class PoolRoll(History):
    """A roll with all that it was read under, so that it reads the same years later."""

    expedition = models.ForeignKey(Expedition, models.CASCADE, related_name="rolls", db_index=False)
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, blank=True)
    # Its name then, which outlasts it.
    place = models.CharField(max_length=100, blank=True, default="")
    turn = models.PositiveIntegerField()
    faces = models.JSONField()
    pool_after = models.PositiveSmallIntegerField()
    spoor_waiting = models.BooleanField()
    house_rules = models.JSONField()

    class Meta(History.Meta):
        indexes = [models.Index(fields=["expedition", "id"])]

    def __str__(self) -> str:
        return f"Turn {self.turn}"

    @property
    def rules(self) -> HouseRules:
        return stored_rules(self.house_rules)

    @property
    def bar(self) -> tuple[int, int, bool]:
        """For the chart: the turn, the number of dice, and whether any matched."""
        return self.turn, len(self.faces), bool(pool.read(self.faces, self.rules))


def stored_rules(stored: dict[str, Any]) -> HouseRules:
    values: dict[str, Any] = stored | {"draft": Draft(stored["draft"])}
    return HouseRules(**values)
