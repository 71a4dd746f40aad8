from typing import Any

from django.contrib import admin

from campaigns import journal
from campaigns.actions.fights import foes
from campaigns.admin.base import JournaledAdmin, ReadOnlyAdmin
from campaigns.models import Band, Encounter, Foe


@admin.register(Encounter)
class EncounterAdmin(ReadOnlyAdmin[Encounter]):
    list_display = ["__str__", "campaign", "first_round", "archived"]
    list_filter = ["ending", "archived", "campaign"]


@admin.register(Band)
class BandAdmin(JournaledAdmin[Band]):
    list_display = ["name", "campaign", "reaction", "archived"]
    list_filter = ["archived", "campaign"]
    search_fields = ["name", "campaign__name"]
    editable = ["name", "reaction", "notes"]
    readonly_fields = ["campaign", "guard", "armor", "attacks", "shaken", "archived"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        foes.edit_band(game, pk, **changes)


@admin.register(Foe)
class FoeAdmin(JournaledAdmin[Foe]):
    list_display = ["name", "campaign", "status", "guard", "save1", "archived"]
    list_filter = ["status", "archived", "campaign"]
    search_fields = ["name", "campaign__name"]
    editable = ["name", "status", "guard", "guard_max", "save1", "save1_max", "armor"]
    readonly_fields = ["campaign", "band", "archived"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        foes.edit(game, pk, **changes)
