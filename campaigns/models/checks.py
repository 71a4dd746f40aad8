from dataclasses import fields
from functools import cached_property
from typing import Any

from django.db import models

from campaigns.models.expedition import Expedition
from campaigns.models.journal import History, State
from rules.engine import procedures, rulesets
from rules.engine.house_rules import HouseRules
from rules.engine.procedures import Group, Memory, Procedure
from rules.models import Environment


class PoolRoll(History):
    """A check's roll with all that it was read under, so that it reads the same years later."""

    expedition = models.ForeignKey(Expedition, models.CASCADE, related_name="rolls", db_index=False)
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, blank=True)
    # Its name then, which outlasts it.
    place = models.CharField(max_length=100, blank=True, default="")
    turn = models.PositiveIntegerField()
    faces = models.JSONField()
    # How its procedure stood, where the dice do not say. Then its `level` afterward.
    before = models.JSONField(default=dict, blank=True)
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
    def procedure(self) -> Procedure:
        return as_thrown(self.house_rules, self.before, self.faces)

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.procedure.groups(tuple(self.faces))

    @cached_property
    def bar(self) -> tuple[int, int, bool]:
        """For the chart: the turn, the bar's height, and whether anything came."""
        procedure, faces = self.procedure, tuple(self.faces)
        return self.turn, procedure.height(faces), bool(procedure.read(faces))


def to_store(rules: HouseRules) -> dict[str, Any]:
    """Conditions are left out: their effects follow the campaign."""
    unread = {"pool", "conditions", *procedures.unread(rules)}
    names = (each.name for each in fields(rules) if each.name not in unread)
    own = {"pool": rulesets.write(rulesets.Ruleset(rules.pool))} if rules.pool else {}
    return {name: getattr(rules, name) for name in names} | own


def stored_rules(stored: dict[str, Any]) -> HouseRules:
    return HouseRules(**rulesets.loaded(stored | {"draft": procedures.BY_KEY[stored["draft"]].key}))


def as_thrown(stored: dict[str, Any], before: Memory, faces: list[int]) -> Procedure:
    """The procedure that a roll was made under, from that roll's columns."""
    return procedures.of(stored_rules(stored), before).as_thrown(faces)


class OwnRuleset(State):
    """A GM's ruleset, kept to come back to. Playing by it takes a copy."""

    LIMIT = 100

    name = models.CharField(max_length=rulesets.MAX_NAME)
    file = models.JSONField()

    def __str__(self) -> str:
        return self.name
