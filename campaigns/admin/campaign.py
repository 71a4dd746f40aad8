from typing import Any

from django.contrib import admin

from campaigns import journal
from campaigns.actions import campaigns
from campaigns.admin.base import JournaledAdmin, ReadOnlyAdmin
from campaigns.models import Campaign, SessionEnd


@admin.register(Campaign)
class CampaignAdmin(JournaledAdmin[Campaign]):
    list_display = ["name", "owner", "ruleset", "crew_ruleset", "changed_at", "archived"]
    list_filter = ["archived", "ruleset", "crew_ruleset"]
    list_select_related = ["owner", "ruleset", "crew_ruleset"]
    search_fields = ["name", "owner__username"]
    editable = [
        "name",
        "ruleset",
        "crew_ruleset",
        "tracks_gear",
        "sheets_locked",
        "players_attack",
        "free_seating",
        "odds_hidden",
        "dusk",
        "dawn",
        "purse",
        "owed",
        "upkeep",
    ]
    readonly_fields = ["owner", "gms", "house_rules", "clock", "remembered", "way_home", "archived"]
    view_on_site = False

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        campaigns.configure(game, **changes)

    @admin.display(description="what the checks remember")
    def remembered(self, campaign: Campaign) -> str:
        memory = campaign.expedition.memory if campaign.expedition else {}
        return ", ".join(f"{name} {value}" for name, value in memory.items() if value is not None)

    @admin.display(description="turns from safety")
    def way_home(self, campaign: Campaign) -> str:
        now = campaign.expedition
        if now is None or now.from_safety is None:
            return ""
        return f"{now.from_safety}, {now.get_heading_display().lower()}"


@admin.register(SessionEnd)
class SessionEndAdmin(ReadOnlyAdmin[SessionEnd]):
    list_display = ["__str__", "entry__campaign", "entry__standing"]
    list_filter = ["entry__standing", "entry__campaign"]
    list_select_related = ["entry__campaign"]
