"""The defaults of the house rules. A campaign overrides them one by one."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from django.db import models

from rules.engine.crew import CrewRules
from rules.engine.house_rules import Draft, HouseRules
from rules.fields import as_value, between


def _own(kind: type, overrides: Mapping[str, Any]) -> dict[str, Any]:
    return {each.name: overrides[each.name] for each in fields(kind) if each.name in overrides}


class Ruleset(models.Model):
    JEWELSEA_RULES = ("ones_never_match", "extras_past_needed", "extras_roll_again", "grind_amount")
    HOUSE_RULES = (*JEWELSEA_RULES, "treasure_compounds", "miss_hits_next")

    name = models.CharField(max_length=100)
    draft = models.CharField(max_length=20, choices=[(each.value, each.label) for each in Draft])
    ones_never_match = models.BooleanField(
        "1s never match", default=False, help_text="No Respite: a pair of 1s leaves the pool as is."
    )
    extras_past_needed = models.BooleanField(
        "Extras count past the number needed",
        default=False,
        help_text="With a 1 showing, three of a face bring no extra.",
    )
    extras_roll_again = models.BooleanField(
        "An extra rolls the number appearing again",
        default=False,
        help_text="Otherwise each extra adds one monster.",
    )
    grind_amount = models.PositiveSmallIntegerField(
        "Guard lost to a Grind",
        default=2,
        validators=between(0, 99),
        help_text="It stops at 0 and never touches saves.",
    )
    treasure_compounds = models.BooleanField(
        "Treasure loses 10% of its current value",
        default=False,
        help_text="255 → 229 → 206. Otherwise 10% of the original: 255 → 229 → 204.",
    )
    miss_hits_next = models.BooleanField(
        "No near misses",
        default=False,
        help_text="A d20 that names an empty slot hits the next filled one.",
    )

    class Meta:
        ordering = ["id"]
        verbose_name = "expedition ruleset"

    def __str__(self) -> str:
        return self.name

    def value(self, overrides: Mapping[str, Any]) -> HouseRules:
        return as_value(self, HouseRules, draft=Draft(self.draft), **_own(HouseRules, overrides))


def _gain(size: str, default: int, meaning: str) -> models.PositiveSmallIntegerField[int, int]:
    return models.PositiveSmallIntegerField(
        f"Friction from a {size} Score",
        default=default,
        validators=between(0, 20),
        help_text=meaning,
    )


class CrewRuleset(models.Model):
    HOUSE_RULES = (
        "minor",
        "noticeable",
        "major",
        "catastrophic",
        "actions_each",
        "remainder_clears_early",
        "roll_without_tier",
        "roll_before_settling",
    )

    name = models.CharField(max_length=100)
    minor = _gain("Minor", 1, "Routine work that hardly anyone saw.")
    noticeable = _gain("Noticeable", 2, "Risk or harm enough to draw someone’s eye.")
    major = _gain("Major", 3, "High stakes, many fronts, and an ending in public.")
    catastrophic = _gain("Catastrophic", 4, "Bystanders, politics or machinery came to grief.")
    actions_each = models.PositiveSmallIntegerField(
        "Downtime actions each",
        default=2,
        validators=between(0, 6),
        help_text="Going past it is shown, never blocked.",
    )
    remainder_clears_early = models.BooleanField(
        "Left-over Friction clears as a Score starts",
        default=False,
        help_text="Otherwise it lasts through that Score, and can be burned.",
    )
    roll_without_tier = models.BooleanField(
        "Leave Tier out of the Friction Roll",
        default=False,
        help_text="Gentler on small crews.",
    )
    roll_before_settling = models.BooleanField(
        "Count the Friction Roll’s dice before settling",
        default=False,
        help_text="Friction that Tier absorbs still adds dice.",
    )
    burn_per_entropy = models.PositiveSmallIntegerField(
        "Friction burned to vent 1 Entropy", default=2, validators=between(1, 20)
    )
    strain_above = models.PositiveSmallIntegerField(
        "Friction above this is serious strain", default=6, validators=between(0, 20)
    )
    collapse_at = models.PositiveSmallIntegerField(
        "Entropy at which the crew collapses", default=4, validators=between(1, 20)
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def value(self, overrides: Mapping[str, Any]) -> CrewRules:
        return as_value(self, CrewRules, **_own(CrewRules, overrides))
