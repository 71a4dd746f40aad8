from collections import defaultdict
from typing import Any

from django.contrib import admin

from rules.engine import procedures
from rules.engine.words import listed
from rules.models import CrewRuleset, Ruleset


def _own_rules() -> list[tuple[str, Any]]:
    """Each house rule that only some procedures read, under their names."""
    groups = defaultdict(list)
    for rule in procedures.HOUSE_RULES:
        readers = (each.label for each in procedures.BY_KEY.values() if rule in each.house_rules)
        groups[f"{listed(readers)} only"].append(rule)
    return [(title, {"fields": rules}) for title, rules in groups.items()]


@admin.register(Ruleset)
class RulesetAdmin(admin.ModelAdmin[Ruleset]):
    list_display = ["name", "draft"]
    fieldsets = [
        (None, {"fields": ["name", "draft"]}),
        ("With any procedure", {"fields": Ruleset.COMMON_RULES}),
        *_own_rules(),
    ]


@admin.register(CrewRuleset)
class CrewRulesetAdmin(admin.ModelAdmin[CrewRuleset]):
    fieldsets = [
        (None, {"fields": ["name", "burn_per_entropy", "strain_above", "collapse_at"]}),
        ("Defaults that a campaign can override", {"fields": CrewRuleset.HOUSE_RULES}),
    ]
