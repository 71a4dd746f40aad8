"""What would refill a character's consumables. The price on the button and the purchase agree."""

from typing import NamedTuple

from django.db.models import Q

from campaigns.models.campaign import Campaign
from campaigns.models.characters import Item
from rules.engine import town
from rules.engine.party import ItemKind


class Refill(NamedTuple):
    item: Item
    cost: int


def refills(campaign: Campaign, character_id: int, prices: dict[str, int]) -> list[Refill]:
    """Those that have a price and are not full, and those used up and not replaced since."""
    carried = Q(character=character_id) | Q(container__character=character_id)
    items = list(Item.objects.filter(carried, campaign=campaign, kind=ItemKind.CONSUMABLE))
    live = [item for item in items if not item.archived]
    latest = {item.name.casefold(): item for item in [*items, *live]}
    used_up = [item for item in latest.values() if item.archived and not item.uses]
    return [
        Refill(item, town.refill_price(item.as_value(), price))
        for item in live + used_up
        if item.uses < item.max_uses and (price := prices.get(item.name.casefold()))
    ]
