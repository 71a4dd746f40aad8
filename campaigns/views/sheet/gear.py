"""Adding items: to a character, to the ground by a group, or with neither to where the party is."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.party import items, sheet_import
from campaigns.forms.party.items import GearForm, NewItemForm
from campaigns.forms.party.sheet_import import GearListForm
from campaigns.models import Group, Ware, wares
from campaigns.presenters import player
from campaigns.views.respond import Prompt, dialog, form_dialog, posted, run_action
from rules.engine.party import ItemKind
from rules.models import Gear


class _Receiver(NamedTuple):
    name: str
    # The arguments that tell an action where the gear goes.
    ids: dict[str, Any]


def _receiver(
    request: CampaignRequest, character_id: int | None = None, group_id: int | None = None
) -> _Receiver:
    name = "the ground" if request.campaign.is_afield else "the stash"
    if character_id is not None:
        name = access.own_character(request, character_id).name
    tag = None if group_id is None else access.fetch(request, Group, group_id).tag
    return _Receiver(name, {"character_id": character_id, "group_id": tag})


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


def pick(request: CampaignRequest, **to: int) -> HttpResponse:
    name, ids = _receiver(request, **to)
    if request.method == "POST":
        form = GearForm(request.POST, campaign=request.campaign)
        return run_action(request, items.add, form, **ids)
    gear = wares.catalogue(request.campaign)
    table = player.tabletop_of(request.campaign, ids["group_id"])
    card, loose = table.card(ids["character_id"]), table.loose
    held = card.sheet.items if card else loose.ground if loose.afield else loose.stash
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


def add_list(request: CampaignRequest, **to: int) -> HttpResponse:
    ids = _receiver(request, **to).ids
    form = GearListForm(request.POST)
    return run_action(request, sheet_import.add_list, form, **ids)


def make(request: CampaignRequest, **to: int) -> HttpResponse:
    name, ids = _receiver(request, **to)
    prompt = Prompt(f"New item for {name}", "Add", template="sheet/item_form.html")
    form = NewItemForm(posted(request))
    if request.seat:
        form.leave_out("gm_notes")
    return form_dialog(request, prompt, form, items.add, **ids)
