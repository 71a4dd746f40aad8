from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.party import items, packs
from campaigns.forms.base import ActionForm
from campaigns.forms.party import items as forms
from campaigns.models import Item, Timer, wares
from campaigns.presenters import player
from campaigns.presenters.player.supplies import Light
from campaigns.views.respond import (
    Action,
    Prompt,
    arguments,
    dialog,
    form_dialog,
    posted,
    run_action,
)
from rules.engine import town
from rules.engine.crew.cycle import Phase
from rules.engine.party import Item as ItemValue
from rules.engine.party import Spot
from rules.engine.party.packs import DISCARDED


def show(request: CampaignRequest, item_id: int) -> HttpResponse:
    row, table = access.fetch(request, Item, item_id), player.tabletop(request.campaign)
    item, card = row.as_value(), table.card(row.carrier_id)
    editable = access.may_edit(request, row.carrier_id)
    spot, is_near = table.party.spot_of(item), item in table.party.within_reach
    # A player can take what is loose and in reach, but only for themselves.
    receivers = [
        each
        for each in table.company
        if each != card and (each.is_beast or not item.heavy)
        if request.seat is None or each.group_id == table.party.group_of(item)
        if editable or (spot and is_near and access.may_edit(request, each.id))
    ]
    return dialog(
        request,
        "sheet/item_dialog.html",
        item=item,
        notes=row.notes,
        gm_notes="" if request.seat else row.gm_notes,
        in_downtime=bool(table.crew and table.crew.phase == Phase.DOWNTIME),
        card=card,
        spot=spot,
        afield=table.party.afield,
        contents=table.party.contents(item),
        editable=editable,
        receivers=receivers,
        lights=[
            each for each in _lights(request, item_id) if access.may_edit(request, each.holder_id)
        ],
        fetches=_sale_price(request, item) if is_near else 0,
        history=player.item_history(item_id),
    )


def _lights(request: CampaignRequest, item_id: int) -> list[Light]:
    lit = Timer.objects.filter(item=item_id, is_light=True, archived=False, private=False)
    return [Light(each.pk, each.name, each.character_id, each.burning) for each in lit]


def _sale_price(request: CampaignRequest, item: ItemValue) -> int:
    """Nothing, in peril."""
    now = player.tabletop(request.campaign).expedition
    if now and now.in_peril:
        return 0
    return town.sale_price(item, wares.prices(request.campaign).get(item.name.casefold(), 0))


def _tap(
    request: CampaignRequest, item_id: int, action: Action, form: ActionForm | None = None
) -> HttpResponse:
    access.own_item(request, item_id)
    return run_action(request, action, form, item_id=item_id)


def move(request: CampaignRequest, item_id: int) -> HttpResponse:
    return _tap(request, item_id, items.move, forms.MoveForm(request.POST))


def stash(request: CampaignRequest, item_id: int) -> HttpResponse:
    return _send(request, item_id, Spot.STASH)


def drop(request: CampaignRequest, item_id: int) -> HttpResponse:
    if request.campaign.is_afield:
        return _send(request, item_id, Spot.GROUND)
    access.own_item(request, item_id)
    return run_action(request, packs.send, item_id=item_id, to=DISCARDED)


def spend(request: CampaignRequest, item_id: int) -> HttpResponse:
    return _tap(request, item_id, items.spend)


def light(request: CampaignRequest, item_id: int) -> HttpResponse:
    return _tap(request, item_id, items.light)


def mark(request: CampaignRequest, item_id: int) -> HttpResponse:
    return _tap(request, item_id, items.mark, forms.MarkForm(request.POST))


@require_POST
def hand_over(request: CampaignRequest, item_id: int) -> HttpResponse:
    access.fetch(request, Item, item_id)
    return _send(request, item_id, arguments(forms.HandOverForm(request.POST))["character_id"])


def edit(request: CampaignRequest, item_id: int) -> HttpResponse:
    item = access.own_item(request, item_id)
    prompt = Prompt(f"Edit {item}", template="sheet/item_form.html")
    form = forms.ItemForm(posted(request), item, by_gm=request.seat is None)
    return form_dialog(request, prompt, form, items.edit, item_id=item_id)


def haul(request: CampaignRequest, item_id: int) -> HttpResponse:
    return _send(request, item_id, Spot.HAULED)


def _send(request: CampaignRequest, item_id: int, to: int | str) -> HttpResponse:
    access.require_move(request, item_id, to)
    return run_action(request, packs.send, item_id=item_id, to=to)
