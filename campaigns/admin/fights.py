from typing import Any

from django.contrib import admin

from campaigns import journal
from campaigns.actions.fights import foes
from campaigns.admin.base import JournaledAdmin, ReadOnlyAdmin
from campaigns.models import Band, Encounter, Foe


@admin.register(Encounter)
class EncounterAdmin(ReadOnlyAdmin[Encounter]):
    columns = ["first_round"]
    list_filter = ["ending"]


@admin.register(Band)
class BandAdmin(JournaledAdmin[Band]):
    columns = ["reaction"]
    editable = ["name", "reaction", "notes"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        foes.edit_band(game, pk, **changes)


@admin.register(Foe)
class FoeAdmin(JournaledAdmin[Foe]):
    columns = ["status", "guard", "save1"]
    list_filter = ["status"]
    editable = ["name", "status", "guard", "guard_max", "save1", "save1_max", "armor"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        foes.edit(game, pk, **changes)
