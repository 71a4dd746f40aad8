"""Between expeditions: the sale, the days in town, the purse and the gear list."""

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.party import money
from campaigns.actions.town import shopping, stays, wares
from campaigns.forms.town import trade as forms
from campaigns.forms.town.wares import KitForm, WaresForm
from campaigns.models import Campaign, Ware
from campaigns.models.restocking import refills
from campaigns.models.wares import prices
from campaigns.presenters import player
from campaigns.presenters import town as presenter
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, back, dialog, form_dialog, posted, run_action, submit
from rules.engine import town as engine
from rules.engine.errors import Refusal
from rules.engine.words import listed


def sale(request: CampaignRequest) -> HttpResponse:
    campaign, table = request.campaign, player.tabletop(request.campaign)
    form = forms.SaleForm(posted(request), table, campaign.purse)
    if submit(request, form, stays.sell_and_split):
        return back(request)
    chosen = form.so_far(request.GET)
    shared = campaign.purse * chosen["with_purse"]
    takings = shared + sum(table.party.items[pk].worth for pk in chosen["item_ids"])
    split = engine.split(
        takings, len(chosen["character_ids"]), owed=campaign.owed, kept=chosen["kept"]
    )
    prompt = Prompt("Sell and split", "Sell and split", template="gm/town/sale.html", previews=True)
    figures = {
        "takings": takings,
        "split": split,
        "purse": campaign.purse - shared + split.to_purse,
    }
    return dialog(request, prompt.template, prompt=prompt, form=form, **figures)


def spend_days(request: CampaignRequest) -> HttpResponse:
    campaign, table = request.campaign, player.tabletop(request.campaign)
    form = forms.DaysForm(posted(request), table.party, campaign.upkeep)
    if submit(request, form, stays.spend_days, play=True):
        return back(request)
    chosen = form.so_far(request.GET)
    stay = presenter.stay(
        campaign, table, chosen["days"], chosen["upkeep"], chip_in=chosen["chip_in"]
    )
    prompt = Prompt("Spend days in town", "Spend them", template="gm/town/days.html", previews=True)
    return dialog(request, prompt.template, prompt=prompt, form=form, stay=stay)


def restock(request: CampaignRequest) -> HttpResponse:
    campaign, known = request.campaign, prices(request.campaign)
    wanted = {card: refills(campaign, card.id, known) for card in player.tabletop(campaign).company}
    costs = {card.id: sum(each.cost for each in found) for card, found in wanted.items() if found}
    if not costs:
        raise Refusal("Nothing that has a price needs restocking.")
    form = forms.RestockForm(posted(request))
    lines = [
        (
            card.id,
            f"{card.name}: {listed(each.item.name for each in found)}, "
            f"for {costs[card.id]} of their {card.coins} coins",
        )
        for card, found in wanted.items()
        if found
    ]
    form.offer("character_ids", lines)
    if submit(request, form, shopping.restock):
        return back(request)
    total = sum(costs[pk] for pk in form.so_far(request.GET)["character_ids"])
    prompt = Prompt("Restock", "Restock", template="gm/town/restock.html", previews=True)
    return dialog(
        request, prompt.template, prompt=prompt, form=form, total=total, purse=campaign.purse
    )


def purse(request: CampaignRequest) -> HttpResponse:
    # A model form writes on its instance as it validates, so it gets a copy.
    form = forms.PurseForm(posted(request), instance=Campaign.objects.get(pk=request.campaign.pk))
    return form_dialog(request, Prompt("The party’s purse"), form, money.correct)


def gear_list(request: CampaignRequest) -> HttpResponse:
    own = Ware.objects.filter(campaign=request.campaign, archived=False).order_by("name")
    return page(request, "gm/town/gear_list.html", "tables", own=own)


def add_wares(request: CampaignRequest) -> HttpResponse:
    form = WaresForm(posted(request), request.campaign)
    return form_dialog(request, Prompt("Add to the gear list", "Add"), form, wares.add)


def set_kit(request: CampaignRequest, ware_id: int) -> HttpResponse:
    access.fetch(request, Ware, ware_id)
    return run_action(request, wares.edit, KitForm(request.POST), ware_id=ware_id)


def remove_ware(request: CampaignRequest, ware_id: int) -> HttpResponse:
    access.fetch(request, Ware, ware_id)
    return run_action(request, wares.edit, ware_id=ware_id, archived=True)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("town/sale/", sale, "sale"),
    ("town/days/", spend_days, "days"),
    ("town/restock/", restock, "restock-all"),
    ("purse/", purse, "purse"),
    ("gear/", gear_list, "wares"),
    ("gear/add/", add_wares, "add-wares"),
    ("gear/<int:ware_id>/kit/", set_kit, "ware-kit"),
    ("gear/<int:ware_id>/remove/", remove_ware, "remove-ware"),
]
