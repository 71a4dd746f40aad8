"""A campaign's own gear list, beside the admin's."""

from typing import Any

from campaigns.models.campaign import Campaign
from campaigns.models.journal import State
from rules.importers.party.gear import ItemDraft
from rules.models.gear import ForSale, Gear


class Ware(State, ForSale):
    LIMIT = 1000

    class Meta(State.Meta):
        verbose_name = "line of a campaign’s gear list"
        verbose_name_plural = "lines of campaigns’ gear lists"

    def __str__(self) -> str:
        return self.name


def catalogue(campaign: Campaign) -> list[Ware | Gear]:
    """In the order of names. The campaign's own takes the place of the admin's of that name."""
    own = list(Ware.objects.filter(campaign=campaign, archived=False))
    taken = {ware.name.casefold() for ware in own}
    shared = [gear for gear in Gear.objects.all() if gear.name.casefold() not in taken]
    both: list[Ware | Gear] = [*own, *shared]
    return sorted(both, key=lambda each: each.name.casefold())


def known(campaign: Campaign | None) -> list[ItemDraft]:
    """What the names in a typed list mean."""
    lines = catalogue(campaign) if campaign else Gear.objects.all()
    traits: list[dict[str, Any]] = [line.traits() for line in lines]
    return [ItemDraft(**each) for each in traits]


def kit(offered: list[Ware | Gear]) -> list[Ware | Gear]:
    """The campaign's own starting kit, if it has one, and else the admin's."""
    marked = [each for each in offered if each.in_kit]
    return [each for each in marked if isinstance(each, Ware)] or marked


def prices(campaign: Campaign) -> dict[str, int]:
    """By name, in lower case."""
    return {each.name.casefold(): each.price for each in catalogue(campaign)}


def code(line: Ware | Gear) -> str:
    """What a form calls it."""
    return f"own{line.pk}" if isinstance(line, Ware) else str(line.pk)
