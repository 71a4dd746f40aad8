"""Between expeditions: the sale, the days in town, the purse and the gear list."""

from functools import partial

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.party import money
from campaigns.actions.town import shopping, stays, wares
from campaigns.forms.town import trade as forms
from campaigns.forms.town.wares import KitForm, WaresForm
from campaigns.models import Campaign, Ware
from campaigns.models.restocking import refills
from campaigns.presenters import player
from campaigns.views.gm.layout import page
from campaigns.views.previews import preview_dialog
from campaigns.views.respond import Prompt, form_dialog, posted, run_action
from rules.engine.errors import Refusal


def sale(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    form = partial(forms.SaleForm, table=player.tabletop(campaign), purse=campaign.purse)
    prompt = Prompt("Sell and split", "Sell and split")
    return preview_dialog(request, prompt, form, stays.sell_and_split, ("item.sold", "split"))


def spend_days(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    form = partial(forms.DaysForm, party=player.tabletop(campaign).party, upkeep=campaign.upkeep)
    intro = "Each night rerolls Guard. A full week restores saves and clears conditions."
    prompt, codes = Prompt("Spend days in town", "Spend them", intro), ("town.days", "town.paid")
    return preview_dialog(request, prompt, form, stays.spend_days, codes, play=True)


def restock(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    if not (wanted := refills(campaign)):
        raise Refusal("Nothing that has a price needs restocking.")
    form = partial(forms.RestockForm, party=player.tabletop(campaign).party, wanted=wanted)
    intro = f"The purse holds {campaign.purse}, and pays for hirelings and beasts."
    prompt = Prompt("Restock", "Restock", intro)
    return preview_dialog(request, prompt, form, shopping.restock, ("bought", "not_bought"))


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
