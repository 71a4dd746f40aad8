from typing import Any

from django.contrib import admin

from campaigns import journal
from campaigns.actions import crews
from campaigns.admin.base import JournaledAdmin, ReadOnlyAdmin
from campaigns.models import Crew, LedgerLine
from rules.engine.errors import Refusal


@admin.register(Crew)
class CrewAdmin(JournaledAdmin[Crew]):
    list_display = ["name", "campaign", "tier", "friction", "entropy", "phase"]
    list_filter = ["phase", "tier", "campaign"]
    search_fields = ["name", "campaign__name"]
    editable = ["name", "tier", "friction", "entropy"]
    readonly_fields = ["campaign", "phase", "cycle", "score", "remainder", "archived"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        if game.campaign.crew_id != pk:
            raise Refusal("This crew is no longer in play, and its record stays as it is.")
        crews.correct(game, "by the admin", **changes)


@admin.register(LedgerLine)
class LedgerLineAdmin(ReadOnlyAdmin[LedgerLine]):
    list_display = ["cause", "crew", "cycle", "friction", "entropy", "tier", "stands"]
    list_select_related = ["crew", "entry"]
    readonly_fields = ["stands"]
    list_filter = ["entry__standing", "crew"]
    search_fields = ["cause"]

    @admin.display(description="Standing or undone", ordering="entry__standing")
    def stands(self, line: LedgerLine) -> str:
        return "Standing" if line.entry.standing else "Undone"
