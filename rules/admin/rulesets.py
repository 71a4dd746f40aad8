from django.contrib import admin

from rules.models import CrewRuleset, Ruleset


@admin.register(Ruleset)
class RulesetAdmin(admin.ModelAdmin[Ruleset]):
    list_display = ["name", "draft"]
    fieldsets = [
        (None, {"fields": ["name", "draft"]}),
        ("Both drafts", {"fields": ["treasure_compounds", "miss_hits_next"]}),
        ("Jewelsea only", {"fields": Ruleset.JEWELSEA_RULES}),
    ]


@admin.register(CrewRuleset)
class CrewRulesetAdmin(admin.ModelAdmin[CrewRuleset]):
    fieldsets = [
        (None, {"fields": ["name", "burn_per_entropy", "strain_above", "collapse_at"]}),
        ("Defaults that a campaign can override", {"fields": CrewRuleset.HOUSE_RULES}),
    ]
