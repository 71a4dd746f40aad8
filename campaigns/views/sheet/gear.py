"""Adding items, to a character or with none to the ground or the stash."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.party import items, sheet_import
from campaigns.forms.party.items import GearForm, NewItemForm
from campaigns.forms.party.sheet_import import GearListForm
from campaigns.models import Ware, wares
from campaigns.presenters import player
from campaigns.views.respond import Prompt, dialog, form_dialog, posted, run_action
from rules.engine.party import ItemKind
from rules.models import Gear


def _receiver(request: CampaignRequest, character_id: int | None) -> str:
    return (
        access.own_character(request, character_id).name
        if character_id is not None
        else _here(request)
    )


def _here(request: CampaignRequest) -> str:
    return "the ground" if request.campaign.is_afield else "the stash"


def by_kind(gear: Iterable[Ware | Gear]) -> dict[str, list[dict[str, Any]]]:
    """As plain values, which is all that a player's template may get."""
    lines = [
        {
            "id": wares.code(each),
            "name": each.name,
            "kind": each.kind,
            "size": each.size,
            "price": each.price,
        }
        for each in gear
    ]
    return {kind.title(): [each for each in lines if each["kind"] == kind] for kind in ItemKind}


def pick(request: CampaignRequest, character_id: int | None = None) -> HttpResponse:
    name = _receiver(request, character_id)
    if request.method == "POST":
        return run_action(
            request,
            items.add,
            GearForm(request.POST, campaign=request.campaign),
            character_id=character_id,
        )
    gear, table = wares.catalogue(request.campaign), player.tabletop(request.campaign)
    card = table.card(character_id)
    held = card.sheet.items if card else table.party.at(table.party.here)
    return dialog(
        request,
        "sheet/gear_dialog.html",
        title=f"Gear for {name}",
        card=card,
        held=held,
        latest=max(held, key=lambda item: item.id, default=None),
        by_kind=by_kind(gear),
        kit=[each.name for each in wares.kit(gear)],
    )


def add_kit(request: CampaignRequest, character_id: int) -> HttpResponse:
    _receiver(request, character_id)
    return run_action(request, items.add_kit, character_id=character_id)


def add_list(request: CampaignRequest, character_id: int | None = None) -> HttpResponse:
    _receiver(request, character_id)
    form = GearListForm(request.POST)
    return run_action(request, sheet_import.add_list, form, character_id=character_id)


def make(request: CampaignRequest, character_id: int | None = None) -> HttpResponse:
    title = f"New item for {_receiver(request, character_id)}"
    prompt = Prompt(title, "Add", template="sheet/item_form.html")
    form = NewItemForm(posted(request))
    if request.seat:
        form.leave_out("gm_notes")
    return form_dialog(request, prompt, form, items.add, character_id=character_id)
