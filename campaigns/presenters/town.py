"""What has been spent in town, and what the party lacks as it sets out."""

from campaigns.models import Campaign, Event
from campaigns.presenters.party.cards import Card
from campaigns.presenters.player import Tabletop
from rules.engine import clock
from rules.engine.words import count, listed

_ENTRIES_IN_A_DAY = 200
_LITTLE_FOOD = 2
_LITTLE_LIGHT = 3 * clock.HOUR


def spent_today(campaign: Campaign, card: Card) -> int:
    latest = campaign.entries.filter(standing=True).order_by("-id").values("id")[:_ENTRIES_IN_A_DAY]
    bought = Event.objects.filter(entry__in=latest, code="bought", character=card.id)
    today = (
        each
        for each in bought.values_list("values", flat=True)
        if each.get("day") == clock.day(campaign.now)
    )
    return sum(cost for each in today if isinstance(cost := each.get("cost"), int))


def warnings(table: Tabletop) -> list[str]:
    """Before setting out."""
    if not (table.fighters and (supplies := table.supplies)):
        return []
    found = [
        f"{card.name} is hurt: {listed(hurts)}."
        for card in table.fighters
        if (hurts := _hurts(card))
    ]
    if supplies.food_days < _LITTLE_FOOD:
        found.append(f"Short of food: there is enough for {count(supplies.food_days, 'day')}.")
    if supplies.light_seconds < _LITTLE_LIGHT:
        found.append(f"Short of light: there is enough for {supplies.light_left}.")
    return found


def _hurts(card: Card) -> list[str]:
    low = [
        f"{save.name} {save.current}/{save.maximum}"
        for save in card.saves
        if save.current < save.maximum
    ]
    guard = [] if card.guard else ["no Guard"]
    return [*guard, *low, *card.conditions]
