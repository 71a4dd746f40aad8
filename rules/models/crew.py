from typing import Any

from django.db import models

from rules.engine.crew import effect_words
from rules.engine.crew.action_roll import Result
from rules.engine.crew.event_effects import EventEffect


class EventCells(models.Model):
    """One operation type's part of a Friction Events table."""

    name: "models.CharField[str, str]"
    boon = models.TextField(max_length=500)
    neutral = models.TextField(max_length=500)
    annoyance = models.TextField(max_length=500)
    impairing = models.TextField(max_length=500)
    mission_critical = models.TextField("Mission Critical", max_length=500)
    # By result, for the cells that carry one.
    effects = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True

    def event(self, result: Result) -> str:
        return str(getattr(self, result))

    def effect(self, result: Result) -> EventEffect | None:
        return EventEffect.load(self.effects.get(result))

    def follow_rewording(self, result: Result, old: str) -> None:
        """For an edit that changed a cell's words and said nothing of its effect."""
        effect = effect_words.after_rewording(self.effect(result), old, self.event(result))
        others = {name: each for name, each in self.effects.items() if name != result}
        self.effects = others | ({result.value: effect.dump()} if effect else {})

    def contents(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("name", *map(str, Result), "effects")}


class Operation(EventCells):
    """A type of Score, with its column of the shared Friction Events table."""

    name = models.CharField("operation type", max_length=40, unique=True)

    class Meta:
        ordering = ["name"]
        verbose_name = "operation type"
        verbose_name_plural = "operation types of the Friction Events table"

    def __str__(self) -> str:
        return self.name


class Upkeep(models.Model):
    """A way to reduce Friction in Downtime."""

    name = models.CharField(max_length=60, unique=True)

    class Meta:
        ordering = ["id"]
        verbose_name = "upkeep kind"

    def __str__(self) -> str:
        return self.name


class EntropyLevel(models.Model):
    level = models.PositiveSmallIntegerField(
        unique=True, help_text="The text applies from this Entropy up to the next text’s."
    )
    text = models.CharField(max_length=300)

    class Meta:
        ordering = ["level"]
        verbose_name = "Entropy text"

    def __str__(self) -> str:
        return f"Entropy {self.level}"
