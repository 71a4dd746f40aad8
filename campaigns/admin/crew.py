from typing import Any

from django.contrib import admin

from campaigns import journal
from campaigns.actions.crew import clocks, counters, crews, debts, factions, members
from campaigns.admin.base import JournaledAdmin, ReadOnlyAdmin
from campaigns.models import (
    Clock,
    Counter,
    Crew,
    Debt,
    Faction,
    History,
    Holding,
    LedgerLine,
    Member,
    ScoreRoll,
)
from rules.engine.crew.stress import HARM_BOXES
from rules.engine.errors import Refusal


class _HistoryAdmin(ReadOnlyAdmin[Any]):
    readonly_fields = ["stands"]

    @admin.display(description="Standing or undone", ordering="entry__standing")
    def stands(self, row: History) -> str:
        return "Standing" if row.entry.standing else "Undone"


@admin.register(Crew)
class CrewAdmin(JournaledAdmin[Crew]):
    columns = ["tier", "friction", "entropy", "phase"]
    list_filter = ["phase", "tier"]
    editable = ["name", "tier", "friction", "entropy"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        if game.campaign.crew_id != pk:
            raise Refusal("This crew is no longer in play, and its record stays as it is.")
        crews.correct(game, "by the admin", **changes)


@admin.register(LedgerLine)
class LedgerLineAdmin(_HistoryAdmin):
    list_display = ["cause", "source", "crew", "cycle", "friction", "entropy", "tier", "stands"]
    list_select_related = ["crew", "entry"]
    list_filter = ["entry__standing", "crew"]
    search_fields = ["cause"]


@admin.register(Member)
class MemberAdmin(JournaledAdmin[Member]):
    list_display = ["character", "campaign", "stress", "traumas"]
    list_filter = ["character__campaign"]
    list_select_related = ["character__campaign"]
    search_fields = ["character__name"]
    editable = ["stress", "traumas", *HARM_BOXES]
    readonly_fields = ["character"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        members.edit(game, Member.objects.get(pk=pk).character_id, **changes)


@admin.register(Clock)
class ClockAdmin(JournaledAdmin[Clock]):
    columns = ["crew", "filled", "segments", "for_score", "private"]
    list_filter = ["for_score"]
    editable = ["name", "segments", "filled", "private", "veiled"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        clocks.edit(game, pk, **changes)


@admin.register(Counter)
class CounterAdmin(JournaledAdmin[Counter]):
    columns = ["crew", "value", "top", "each", "private"]
    editable = ["name", "value", "top", "private"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        counters.edit(game, pk, **changes)


@admin.register(Holding)
class HoldingAdmin(ReadOnlyAdmin[Holding]):
    list_display = ["counter", "character", "value"]
    list_filter = ["counter__campaign"]
    search_fields = ["counter__name", "character__name"]


@admin.register(ScoreRoll)
class ScoreRollAdmin(_HistoryAdmin):
    list_display = ["kind", "crew", "cycle", "character", "position", "outcome", "stands"]
    list_filter = ["entry__standing", "kind", "crew"]
    list_select_related = ["crew", "character", "entry"]
    search_fields = ["character__name"]


@admin.register(Faction)
class FactionAdmin(JournaledAdmin[Faction]):
    columns = ["tier", "status", "revealed"]
    editable = ["name", *columns]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        factions.edit(game, pk, **changes)


@admin.register(Debt)
class DebtAdmin(JournaledAdmin[Debt]):
    columns = ["amount"]
    editable = ["name", "amount"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        debts.edit(game, pk, **changes)
