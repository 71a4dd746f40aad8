from typing import Any

from django.db import models

from campaigns.models.expedition import Expedition
from campaigns.models.journal import History
from rules.engine import pool
from rules.engine.house_rules import Draft, HouseRules
from rules.models import Environment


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
