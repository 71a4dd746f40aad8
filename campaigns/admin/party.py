from typing import Any

from django.contrib import admin

from campaigns import journal
from campaigns.actions.party import characters, items
from campaigns.actions.town import wares
from campaigns.admin.base import JournaledAdmin
from campaigns.forms.party.characters import MAXIMUMS
from campaigns.models import Character, Item, Ware
from campaigns.models.characters import SAVES


@admin.register(Character)
class CharacterAdmin(JournaledAdmin[Character]):
    list_display = ["name", "campaign", "status", "guard", "archived"]
    list_filter = ["status", "role", "archived", "campaign"]
    search_fields = ["name", "campaign__name"]
    editable = [
        "name",
        "status",
        "guard",
        "guard_dice",
        *SAVES,
        *MAXIMUMS,
        "coins",
        "wage",
        "notes",
    ]
    readonly_fields = ["campaign", "role", "run_by", "slots", "conditions", "ratings", "archived"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        characters.edit(game, pk, **changes)


@admin.register(Item)
class ItemAdmin(JournaledAdmin[Item]):
    list_display = ["name", "campaign", "character", "kind", "wear", "archived"]
    list_filter = ["kind", "wear", "archived", "campaign"]
    list_select_related = ["campaign", "character"]
    search_fields = ["name", "character__name", "campaign__name"]
    editable = [
        "name",
        "wear",
        "uses",
        "max_uses",
        "value",
        "worth",
        "burn_minutes",
        "damage",
        "armor",
        "blast",
        "notes",
        "gm_notes",
    ]
    readonly_fields = ["campaign", "kind", "size", "capacity", "character", "container", "archived"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        items.edit(game, pk, **changes)


@admin.register(Ware)
class WareAdmin(JournaledAdmin[Ware]):
    list_display = ["name", "campaign", "price", "in_kit", "archived"]
    list_filter = ["in_kit", "archived", "campaign"]
    search_fields = ["name", "campaign__name"]
    editable = ["price", "in_kit"]
    readonly_fields = ["campaign", "name", "kind", "size", "archived"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        wares.edit(game, pk, **changes)
