"""One side of the comparison of crews' odds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.forms.crew.downtime import read_plan
from rules.engine.crew.cycle import MAX_TIER, CrewRules
from rules.engine.odds.scores import Routine

_MAX_CYCLES = 30


class _FilledIn(Form):
    """A page's address holds only what was changed, so the rest keep their defaults."""

    def __init__(self, chosen: Mapping[str, Any], prefix: str, **defaults: Any) -> None:
        names = {f"{prefix}-{name}": value for name, value in defaults.items()}
        super().__init__(
            {name: chosen.get(name, usual) for name, usual in names.items()}, prefix=prefix
        )


class SpanForm(_FilledIn):
    cycles = forms.IntegerField(label="Cycles", min_value=1, max_value=_MAX_CYCLES)
    entropy = forms.IntegerField(label="Entropy at first", min_value=0, max_value=20)


class RoutineForm(_FilledIn):
    tier = forms.IntegerField(min_value=0, max_value=MAX_TIER)
    friction = forms.IntegerField(label="Friction per Score", min_value=0, max_value=30)
    plan = forms.CharField(label="Dice of each action on Friction", required=False, max_length=200)
    burns = forms.BooleanField(label="The GM burns all left-over Friction", required=False)
    early = forms.BooleanField(label="Left-over Friction clears as a Score starts", required=False)
    penalty = forms.BooleanField(label="From Entropy 1, downtime rolls take −1d", required=False)

    def clean_plan(self) -> list[int]:
        return read_plan(self.cleaned_data["plan"])

    def routine(self, rules: CrewRules) -> Routine:
        given = dict(self.cleaned_data)
        rules = replace(rules, remainder_clears_early=given.pop("early"))
        return Routine(pools=tuple(given.pop("plan")), rules=rules, **given)
