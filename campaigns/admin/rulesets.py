"""The shared rulesets. They are the library's, and are here because an edit concerns campaigns."""

from collections import defaultdict
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from campaigns.actions import campaigns
from campaigns.admin.base import author
from campaigns.models import Campaign
from rules.engine import procedures
from rules.engine.words import listed
from rules.models import CrewRuleset, Ruleset


class _Form(forms.ModelForm[Any]):
    reaches_campaigns = forms.BooleanField(
        label="Change the campaigns that play by it too",
        required=False,
        help_text="Otherwise they keep the rules that they have, and only new ones get these. "
        "A campaign’s own house rules stand either way.",
    )


class _SharedAdmin(admin.ModelAdmin[Any]):
    form = _Form
    # The field by which a campaign names this model.
    named_by: str

    def users_of(self, ruleset: Any) -> list[Campaign]:
        every = (Campaign.objects, Campaign.hidden)
        return [
            campaign
            for manager in every
            for campaign in manager.filter(**{self.named_by: ruleset}).order_by("pk")
        ]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        asked = [("Campaigns", {"fields": ["reaches_campaigns"]})]
        return [*(self.fieldsets or ()), *(asked if obj and self.users_of(obj) else ())]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        was = {rule: form.initial[rule] for rule in form.changed_data if rule in obj.HOUSE_RULES}
        if change and not form.cleaned_data["reaches_campaigns"]:
            for campaign in self.users_of(obj):
                campaigns.keep_rules(campaign, author(request, is_gm=False), was)
        super().save_model(request, obj, form, change)


def _own_rules() -> list[tuple[str, Any]]:
    """Each house rule that only some procedures read, under their names."""
    groups = defaultdict(list)
    for rule in procedures.HOUSE_RULES:
        readers = (each.label for each in procedures.BY_KEY.values() if rule in each.house_rules)
        groups[f"{listed(readers)} only"].append(rule)
    return [(title, {"fields": rules}) for title, rules in groups.items()]


@admin.register(Ruleset)
class RulesetAdmin(_SharedAdmin):
    named_by = "ruleset"
    list_display = ["name", "draft"]
    fieldsets = [
        (None, {"fields": ["name", "draft"]}),
        ("With any procedure", {"fields": Ruleset.COMMON_RULES}),
        *_own_rules(),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["draft"] if obj and self.users_of(obj) else []


@admin.register(CrewRuleset)
class CrewRulesetAdmin(_SharedAdmin):
    named_by = "crew_ruleset"
    fieldsets = [(None, {"fields": ["name", *CrewRuleset.HOUSE_RULES]})]
