from typing import Any

from django import forms

from campaigns.forms.base import Form
from rules.engine import odds
from rules.engine.house_rules import Draft, HouseRules


class RuleSetForm(Form):
    """One side of a comparison. Its values are in the link, so the link can be shared."""

    draft = forms.TypedChoiceField(
        label="Rules", coerce=Draft, choices=[(each.value, each.label) for each in Draft]
    )
    base = forms.TypedChoiceField(
        label="Base friction",
        coerce=int,
        choices=[(each, each) for each in odds.BASES],
        required=False,
    )
    ones_never_match = forms.BooleanField(label="1s never match", required=False)
    extras_past_needed = forms.BooleanField(
        label="Extras count past the number needed", required=False
    )

    def __init__(self, query: Any, prefix: str, rules: HouseRules, base: int = 0) -> None:
        """With nothing in the link, or nothing valid, it shows `rules` and `base`."""
        initial = {name: getattr(rules, name, base) for name in self.base_fields}
        bound = f"{prefix}-draft" in query
        super().__init__(query if bound else None, prefix=prefix, initial=initial)
        chosen: dict[str, Any] = dict(self.cleaned_data if self.is_valid() else initial)
        base = chosen.pop("base") or 0
        self.rules = odds.odds_rules(HouseRules(**chosen))
        self.base_friction: int = base if self.rules.is_jewelsea else 0

    @property
    def title(self) -> str:
        chosen = [
            str(field.label).lower()
            for name, field in self.fields.items()
            if getattr(self.rules, name, None) is True
        ]
        return ", ".join([self.rules.draft.label, *chosen])

    @property
    def query(self) -> dict[str, Any]:
        values = {name: getattr(self.rules, name, self.base_friction) for name in self.fields}
        return {self.add_prefix(name): value for name, value in values.items() if value}
