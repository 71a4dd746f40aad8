"""The defaults of the house rules. A campaign overrides them one by one."""

from collections.abc import Mapping
from typing import Any

from django.db import models

from rules.engine.house_rules import Draft, HouseRules
from rules.fields import as_value, between, overridden


class Ruleset(models.Model):
    JEWELSEA_RULES = ("ones_never_match", "extras_past_needed", "extras_roll_again", "grind_amount")
    FIGHT_RULES = ("armor_cap", "every_attack_counts")
    HOUSE_RULES = (
        *JEWELSEA_RULES,
        "treasure_compounds",
        "miss_hits_next",
        *FIGHT_RULES,
        "hirelings_count",
    )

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

    armor_cap = models.PositiveSmallIntegerField(
        "Armor, at most", default=3, validators=between(0, 99), help_text="For creatures too."
    )
    every_attack_counts = models.BooleanField(
        "Every attack counts",
        default=False,
        help_text="Otherwise only the highest of a round’s attacks on one target does.",
    )

    hirelings_count = models.BooleanField(
        "Hirelings count as adventurers",
        default=True,
        help_text="The pool can pick them, and their load counts toward base friction.",
    )

    class Meta:
        ordering = ["id"]
        verbose_name = "expedition ruleset"

    def __str__(self) -> str:
        return self.name

    def value(self, overrides: Mapping[str, Any]) -> HouseRules:
        return as_value(
            self, HouseRules, draft=Draft(self.draft), **overridden(HouseRules, overrides)
        )
