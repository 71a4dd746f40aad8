from dataclasses import asdict
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.forms.house_rules import rule_fields
from rules.engine import odds, procedures
from rules.engine.house_rules import HouseRules
from rules.models import Ruleset

_USUAL = asdict(HouseRules()) | {"base": 0}


class RuleSetForm(Form):
    """One side of a comparison. Its values are in the link, so the link can be shared."""

    draft = forms.ChoiceField(label="Rules", choices=procedures.choices)
    base = forms.TypedChoiceField(
        label="Base friction",
        coerce=int,
        choices=[(each, each) for each in odds.BASES],
        required=False,
    )

    def __init__(self, query: Any, prefix: str, rules: HouseRules) -> None:
        """With nothing in the link, or nothing valid, it shows `rules`."""
        initial = {name: getattr(rules, name) for name in ("draft", *procedures.ODDS_RULES)}
        initial["base"] = 0
        # A link leaves out what is at its default.
        sent = {f"{prefix}-{name}": _USUAL[name] for name in initial} | dict(query.items())
        bound = f"{prefix}-draft" in query
        super().__init__(sent if bound else None, prefix=prefix, initial=initial)
        offered = rule_fields(Ruleset)
        for name in procedures.ODDS_RULES:
            self.fields[name], offered[name].help_text = offered[name], ""
        chosen: dict[str, Any] = dict(self.cleaned_data if self.is_valid() else initial)
        base = chosen.pop("base") or 0
        # With the other procedures' rules too, which are kept for when one of those is chosen.
        self.rules = HouseRules(**chosen)
        self.procedure = procedures.of(self.rules, base=base)
        self.base_friction = self.procedure.base
        shown = ["draft", *self.procedure.odds_rules]
        if self.procedure.has_base:
            shown.append("base")
        for name in self.fields.keys() - {*shown, *self.errors}:
            self.fields[name].widget = forms.HiddenInput()

    @property
    def title(self) -> str:
        return self.procedure.title

    @property
    def query(self) -> dict[str, Any]:
        values = asdict(self.rules) | {"base": self.base_friction}
        changed = (name for name in self.fields if name == "draft" or values[name] != _USUAL[name])
        return {self.add_prefix(name): values[name] for name in changed}
