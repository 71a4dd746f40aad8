"""The defaults of the house rules. A campaign overrides them one by one."""

from collections.abc import Mapping
from typing import Any

from django.db import models

from rules.engine import procedures, rulesets
from rules.engine.house_rules import HouseRules
from rules.engine.procedures import classic, overloaded
from rules.fields import as_value, between, overridden

_USUAL = HouseRules()


class _ProcedureField(models.CharField[str, str]):
    """Its choices are left out of migrations, so a new procedure needs none."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["choices"] = procedures.choices()
        super().__init__(*args, **kwargs)

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        del kwargs["choices"]
        return name, "django.db.models.CharField", args, kwargs


def _face(face: int) -> "models.PositiveSmallIntegerField[int, int]":
    meanings = [(int(each), overloaded.Overloaded().meaning(each)) for each in overloaded.MEANINGS]
    usual = getattr(_USUAL, overloaded.FACES[face - 1])
    return models.PositiveSmallIntegerField(f"On a {face}", choices=meanings, default=usual)


class Ruleset(models.Model):
    FIGHT_RULES = ("armor_cap", "every_attack_counts")
    # Those that every procedure plays with.
    COMMON_RULES = ("treasure_compounds", "miss_hits_next", *FIGHT_RULES, "hirelings_count")
    HOUSE_RULES = (*procedures.HOUSE_RULES, *COMMON_RULES)

    name = models.CharField(max_length=100)
    draft = _ProcedureField("procedure", max_length=20)
    ones_never_match = models.BooleanField(
        "1s never match", default=False, help_text="No Respite: a pair of 1s leaves the pool as is."
    )
    extras_past_needed = models.BooleanField(
        "A 1 also holds off one extra",
        default=False,
        help_text="With a 1 showing, three of a face then bring one event, and not two.",
    )
    extras_roll_again = models.BooleanField(
        "An extra rolls the number appearing again",
        default=False,
        help_text="Otherwise each extra adds one creature.",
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

    check_every = models.PositiveSmallIntegerField(
        "Turns to each check",
        default=_USUAL.check_every,
        validators=between(1, classic.MOST_TURNS_APART),
    )
    check_chance = models.PositiveSmallIntegerField(
        "Chance in 6 of an encounter", default=_USUAL.check_chance, validators=between(1, 6)
    )
    face_1 = _face(1)
    face_2 = _face(2)
    face_3 = _face(3)
    face_4 = _face(4)
    face_5 = _face(5)
    face_6 = _face(6)

    class Meta:
        ordering = ["id"]
        verbose_name = "expedition ruleset"

    def __str__(self) -> str:
        procedure = procedures.BY_KEY.get(self.draft)
        return procedure.long_label if procedure and self.name == procedure.label else self.name

    def value(self, overrides: Mapping[str, Any]) -> HouseRules:
        key = procedures.BY_KEY[self.draft].key
        return as_value(
            self, HouseRules, **rulesets.loaded({"draft": key, **overridden(HouseRules, overrides)})
        )

    @property
    def procedure(self) -> procedures.Procedure:
        """At its start, for what it is called and what it does."""
        return procedures.of(self.value({}))
