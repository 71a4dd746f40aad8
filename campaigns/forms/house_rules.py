from dataclasses import asdict
from typing import Any

from django import forms

from campaigns.forms.base import EditForm, Form
from campaigns.models import Campaign
from rules.engine import procedures
from rules.engine.crew.cycle import CrewRules
from rules.engine.house_rules import HouseRules
from rules.engine.pool import DRAFTS
from rules.models import CrewRuleset, Ruleset


def rule_fields(model: type[Ruleset] | type[CrewRuleset]) -> dict[str, forms.Field]:
    """With the model's validators, which only a model form would apply by itself."""
    fields = forms.fields_for_model(model, model.HOUSE_RULES)
    for column in model._meta.fields:
        if column.name in fields and not column.choices:
            fields[column.name].validators = list(column.validators)
    return fields


class HouseRulesForm(EditForm, Form):
    """The house rules that bear on this campaign, at the values that it plays with."""

    def __init__(self, data: Any, campaign: Campaign) -> None:
        rules: tuple[HouseRules, CrewRules] = (campaign.rules, campaign.crew_rules)
        super().__init__(data, initial=asdict(rules[0]) | asdict(rules[1]))
        if campaign.has_expedition:
            self.fields |= rule_fields(Ruleset)
            # A pool's own rules are on the Rules tab.
            is_pool = rules[0].draft in DRAFTS
            self.leave_out(*(procedures.HOUSE_RULES if is_pool else procedures.unread(rules[0])))
        if campaign.has_crew:
            self.fields |= rule_fields(CrewRuleset)
        if data is not None:
            # A rule that the page did not show is left as it is.
            self.keep(*(name for name in self.fields if {name, f"initial-{name}"} & set(data)))

    def arguments(self) -> dict[str, Any]:
        return {"house_rules": super().arguments()}
