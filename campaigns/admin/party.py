from typing import Any

from django.contrib import admin

from campaigns import journal
from campaigns.actions.party import characters, items
from campaigns.actions.town import wares
from campaigns.admin.base import JournaledAdmin
from campaigns.forms.party.characters import MAXIMUMS
from campaigns.forms.party.items import ItemForm
from campaigns.models import Character, Item, Ware
from campaigns.models.characters import SAVES


@admin.register(Character)
class CharacterAdmin(JournaledAdmin[Character]):
    columns = ["status", "guard"]
    list_filter = ["status", "role"]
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

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        characters.edit(game, pk, **changes)


@admin.register(Item)
class ItemAdmin(JournaledAdmin[Item]):
    columns = ["character", "kind", "wear"]
    list_filter = ["kind", "wear"]
    list_select_related = ["campaign", "character"]
    search_fields = ["character__name"]
    editable = ItemForm.Meta.fields

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        items.edit(game, pk, **changes)


@admin.register(Ware)
class WareAdmin(JournaledAdmin[Ware]):
    columns = ["price", "in_kit"]
    list_filter = ["in_kit"]
    editable = ["price", "in_kit"]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        wares.edit(game, pk, **changes)
