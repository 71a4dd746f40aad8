from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns import journal
from campaigns.actions.world import pages, sites
from campaigns.admin.base import JournaledAdmin, ReadOnlyAdmin
from campaigns.models import Exit, Page, Picture, Place, Site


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


@admin.register(Page)
class PageAdmin(JournaledAdmin[Page]):
    columns = ["tags", "audience", "pinned"]
    editable = ["name", "text", "tags", "pinned"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        pages.edit(game, pk, **changes)


@admin.register(Picture)
class PictureAdmin(ReadOnlyAdmin[Picture]):
    list_display = ["name", "campaign"]
    list_filter = ["campaign"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Picture]:
        return super().get_queryset(request).defer("large", "small")
