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
    readonly_fields = ["owner", "gms", "house_rules", "clock", "archived"]
    view_on_site = False

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        campaigns.configure(game, **changes)


@admin.register(SessionEnd)
class SessionEndAdmin(ReadOnlyAdmin[SessionEnd]):
    list_display = ["__str__", "entry__campaign", "entry__standing"]
    list_filter = ["entry__standing", "entry__campaign"]
    list_select_related = ["entry__campaign"]
