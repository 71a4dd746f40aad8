"""Buying and selling, for a GM and for a player with their own character."""

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.town import shopping
from campaigns.forms.town.trade import BuyForm, PayerForm
from campaigns.models import wares
from campaigns.models.restocking import refills
from campaigns.presenters import town
from campaigns.views.respond import dialog, run_action
from campaigns.views.sheet.characters import card
from campaigns.views.sheet.gear import by_kind


def shop(request: CampaignRequest, character_id: int) -> HttpResponse:
    access.own_character(request, character_id)
    campaign, buyer = request.campaign, card(request, character_id)
    if request.method == "POST":
        form = BuyForm(request.POST, campaign=campaign)
        return _with_payer(
            request, run_action(request, shopping.buy, form, character_id=character_id)
        )
    offered = [line for line in wares.catalogue(campaign) if line.price]
    wanted = [each for each in refills(campaign) if each.character_id == character_id]
    from_purse = bool(request.GET.get("from_purse"))
    return dialog(
        request,
        "sheet/shop.html",
        card=buyer,
        from_purse=from_purse,
        source=request.path + "?from_purse=on" * from_purse,
        purse=campaign.purse,
        spent=town.spent_today(campaign, buyer),
        by_kind=by_kind(offered),
        refills=[each.item.name for each in wanted],
        refills_cost=sum(each.cost for each in wanted),
    )


def restock(request: CampaignRequest, character_id: int) -> HttpResponse:
    access.own_character(request, character_id)
    wanted = [
        each.item.pk for each in refills(request.campaign) if each.character_id == character_id
    ]
    done = run_action(request, shopping.restock, PayerForm(request.POST), item_ids=wanted)
    return _with_payer(request, done)


def _with_payer(request: CampaignRequest, done: HttpResponse) -> HttpResponse:
    """The shop stays open, with its box as it was."""
    if "next" in request.POST and "Location" in done:
        payer = "?from_purse=on" if request.POST.get("from_purse") else ""
        done["Location"] = done["Location"].partition("?")[0] + payer
    return done


def sell(request: CampaignRequest, item_id: int) -> HttpResponse:
    access.own_item(request, item_id)
    return run_action(request, shopping.sell, item_id=item_id)
