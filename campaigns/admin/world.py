from typing import Any

from django.contrib import admin

from campaigns import journal
from campaigns.actions.world import sites
from campaigns.admin.base import JournaledAdmin
from campaigns.models import Exit, Place, Site


class _WorldAdmin(JournaledAdmin[Any]):
    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        sites.edit(game, self.model, pk, **changes)


@admin.register(Site)
class SiteAdmin(_WorldAdmin):
    columns = ["step"]
    editable = ["name", "step", "notes"]


@admin.register(Place)
class PlaceAdmin(_WorldAdmin):
    columns = ["safe", "visited"]
    editable = ["key", "name", "players_words", "gm_words", "creatures", "traps", "loot", *columns]


@admin.register(Exit)
class ExitAdmin(_WorldAdmin):
    columns = ["secret", "shut", "found", "opened"]
    editable = ["label", "back_label", "steps", "one_way", *columns]
