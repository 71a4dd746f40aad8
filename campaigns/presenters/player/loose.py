"""What nobody has in their slots: hauled, on the ground, left behind or in the stash."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from campaigns.models import Campaign
from campaigns.presenters.cache import cached_by
from campaigns.presenters.snapshot import roster, roster_version
from rules.engine.party import Item, Party, Spot, packs
from rules.engine.party.friction import Friction
from rules.engine.party.sheet import load
from rules.engine.words import listed

# Each one that is weighed costs a look at every pack.
_MOST_WEIGHED = 20


class Pile(NamedTuple):
    name: str
    # 0 if it was left with no site in use.
    place_id: int
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Loose:
    afield: bool
    hauled: tuple[Item, ...]
    ground: tuple[Item, ...]
    stash: tuple[Item, ...]
    piles: tuple[Pile, ...]
    # In a split party, whose ground it is. None is the main group.
    group_id: int | None = None


class Offer(NamedTuple):
    """A thing on the ground, and what one tap would do with it."""

    item: Item
    hauls: bool
    fits: bool
    base_friction: str


@cached_by(roster_version)
def loose(campaign: Campaign) -> Loose:
    return loose_of(roster(campaign).party)


def _pile(item: Item) -> tuple[str, int]:
    """Two places may have one name."""
    return item.pile, item.place_id or 0


def with_contents(party: Party, item: Item) -> Item:
    """Named with what is in it, since no sheet lists that: "Sack (with Idol and Rope)"."""
    inside = listed(each.name for each in party.contents(item))
    return replace(item, name=f"{item.name} (with {inside})") if inside else item


def loose_of(party: Party, group_id: int | None = None) -> Loose:
    hauled, ground, stash, left = (
        tuple(with_contents(party, item) for item in party.at(spot))
        for spot in (Spot.HAULED, Spot.GROUND, Spot.STASH, Spot.LEFT)
    )
    piles = (Pile(*where, tuple(items)) for where, items in groupby(sorted(left, key=_pile), _pile))
    return Loose(party.afield, hauled, ground, stash, tuple(piles), group_id)


def offers(campaign: Campaign, character_id: int, ground: tuple[Item, ...]) -> tuple[Offer, ...]:
    if not ground:
        return ()
    party, friction = roster(campaign).party, campaign.friction()
    weighed = (_offer(party, item, character_id, friction) for item in ground[:_MOST_WEIGHED])
    return (*weighed, *(Offer(item, item.heavy, True, "") for item in ground[_MOST_WEIGHED:]))


def _offer(party: Party, item: Item, character_id: int, friction: Friction | None) -> Offer:
    after, refused = packs.rearrange(party, {item.id: Spot.HAULED if item.heavy else character_id})
    was, now = (friction.dice(load(each)) if friction else 0 for each in (party, after))
    change = f"base friction {was} → {now}" if now != was else f"base friction stays {was}"
    return Offer(item, item.heavy, not refused, change if friction and not refused else "")
