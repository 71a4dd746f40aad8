"""What would refill the party's consumables."""

from typing import NamedTuple

from campaigns.models import wares
from campaigns.models.campaign import Campaign
from campaigns.models.characters import Item
from rules.engine import town
from rules.engine.party import ItemKind, Status


class Refill(NamedTuple):
    item: Item
    character_id: int
    cost: int


def refills(campaign: Campaign) -> list[Refill]:
    """Those that have a price and are not full, and those used up and not replaced since."""
    consumables = Item.objects.filter(campaign=campaign, kind=ItemKind.CONSUMABLE)
    wanted = consumables.filter(archived=False) | consumables.filter(to_restock=True)
    present = campaign.characters.filter(archived=False, status=Status.PRESENT)
    company, prices = set(present.values_list("pk", flat=True)), wares.prices(campaign)
    found = [
        Refill(item, item.carrier_id, town.refill_price(item.as_value(), price))
        for item in wanted.select_related("container")
        if item.carrier_id and item.carrier_id in company and item.uses < item.max_uses
        if (price := prices.get(item.name.casefold()))
    ]
    return sorted(found, key=lambda each: each.character_id)
