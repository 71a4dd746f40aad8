"""The defaults of a crew's house rules. A campaign overrides them one by one."""

from collections.abc import Mapping
from typing import Any

from django.db import models

from rules.engine.crew.cycle import CrewRules
from rules.fields import as_value, between, overridden

MAX_STRESS = 20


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
        "stress_boxes",
        "burn_per_entropy",
        "strain_above",
        "collapse_at",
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
    stress_boxes = models.PositiveSmallIntegerField(
        "Boxes of stress",
        default=9,
        validators=between(1, MAX_STRESS),
        help_text="Marking the last is a trauma.",
    )
    burn_per_entropy = models.PositiveSmallIntegerField(
        "Friction burned to vent 1 Entropy",
        default=2,
        validators=between(1, 20),
        help_text="Counted over one Score, and rounded down.",
    )
    strain_above = models.PositiveSmallIntegerField(
        "Friction above this is serious strain",
        default=6,
        validators=between(0, 20),
        help_text="It is a warning, and changes no roll.",
    )
    collapse_at = models.PositiveSmallIntegerField(
        "Entropy at which the crew collapses",
        default=4,
        validators=between(1, 20),
        help_text="It must then relocate, finish a major project or burn out.",
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def value(self, overrides: Mapping[str, Any]) -> CrewRules:
        return as_value(self, CrewRules, **overridden(CrewRules, overrides))
