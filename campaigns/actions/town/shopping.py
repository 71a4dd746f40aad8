"""Buying, restocking and selling. With no payer, the party's purse pays."""

from collections.abc import Collection, Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

from campaigns.actions.party import items, money, packs
from campaigns.journal import Game
from campaigns.models import Character, Item, wares
from campaigns.models.restocking import Refill, refills
from rules.engine import clock, town
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, What, say
from rules.engine.party import Item as ItemValue
from rules.engine.party import Role, Status, inventory
from rules.engine.party.packs import DISCARDED
from rules.models.gear import ForSale


def _require_a_market(game: Game) -> None:
    expedition = game.campaign.expedition
    if game.campaign.has_expedition and expedition and expedition.in_peril:
        raise Refusal("Nothing is bought or sold in peril. Switch to safety first.")


def _pay(
    game: Game, code: str, wording: str, payer_id: int | None, cost: int, **values: Any
) -> None:
    money.move(game, payer_id, -cost)
    detail = "" if money.holder(game, payer_id) else "from the purse"
    values |= {"cost": cost, "day": clock.day(game.campaign.now), "detail": detail}
    game.log(say(Kind.GEAR, code, wording, public=True, routine=True, **values))


def buy(game: Game, character_id: int, line: ForSale, from_purse: bool = False) -> None:
    _require_a_market(game)
    who, row = _shopper(game, character_id).ref, Item(**line.traits())
    items.place_new(game, row, character_id)
    used_up = (each.item for each in refills(game.campaign) if each.character_id == character_id)
    if same := next((each for each in used_up if each.to_restock and each.name == row.name), None):
        game.tracker.watch(same).to_restock = False
    wording, item = "{who} buys {item}, for {cost}.", What(row.pk, row.name, who)
    payer = None if from_purse else character_id
    _pay(game, "bought", wording, payer, line.price, who=who, item=item)
    game.label(f"buying {row}")


def restock(game: Game, item_ids: Collection[int], from_purse: bool = False) -> None:
    """The purse pays for hirelings and beasts. What cannot be had is named, and the rest bought."""
    _require_a_market(game)
    wanted = [each for each in refills(game.campaign) if each.item.pk in item_ids]
    if not wanted:
        raise Refusal("Nothing that has a price needs restocking.")
    for character_id, theirs in groupby(wanted, attrgetter("character_id")):
        who = game.get(Character, character_id)
        _restock(game, who, theirs, None if from_purse or who.role != Role.HERO else who)
    if not any(event.code == "bought" for event in game.events):
        raise Refusal(" ".join(event.text for event in game.events))
    game.label("the restocking")


def _refill(game: Game, row: Item, who: Character) -> Item | None:
    if not row.archived:
        row.uses = row.max_uses
        return row
    try:
        inventory.give(game.party.with_items(row.as_value()), row.as_value(), who.pk)
    except Refusal:
        return None
    row.to_restock = False
    return items.place_new(game, Item(**row.traits()), who.pk)


def part_with(game: Game, sold: list[ItemValue]) -> int:
    """Take them out of play, and return what they fetch."""
    _require_a_market(game)
    party = game.party
    for item in sold:
        game.depend_on(game.get(Item, item.id), "worth", "uses")
        if item not in party.within_reach:
            raise Refusal(f"{party.describe(item)} is not with the party, and cannot be sold.")
        if any(each not in sold for each in party.contents(item)):
            raise Refusal(f"Empty it first: {party.describe(item)}.")
    packs.relocate(game, {item.id: DISCARDED for item in sold})
    prices = wares.prices(game.campaign)
    return sum(town.sale_price(item, prices.get(item.name.casefold(), 0)) for item in sold)


def sell(game: Game, item_id: int) -> None:
    """What is owed is repaid first, and the rest goes to whoever carried it."""
    item, party = game.get(Item, item_id).as_value(), game.party
    what = party.ref(item)
    if not (takings := part_with(game, [item])):
        raise Refusal(f"Nobody would pay for {item.name}.")
    repaid = money.repay(game, takings)
    money.move(game, what.owner.id if what.owner else None, takings - repaid)
    game.label(f"selling {item.name}")
    told: dict[str, Any] = {"item": what, "takings": takings}
    detail = f"{repaid} of it repays what was owed" if repaid else ""
    wording = "Sold for {takings}: {item:owned}."
    game.log(say(Kind.GEAR, "item.sold", wording, public=True, detail=detail, **told))


def _restock(game: Game, who: Character, wanted: Iterable[Refill], payer: Character | None) -> None:
    funds, cost = payer.coins if payer else game.campaign.purse, 0
    filled, missed = [], []
    for item, _, price in wanted:
        if cost + price > funds:
            missed.append(f"{item} (too few coins{'' if payer else ' in the purse'})")
        elif row := _refill(game, game.tracker.watch(item), who):
            filled.append(What(row.pk, row.name, who.ref))
            cost += price
        else:
            missed.append(f"{item} (no room)")
    if filled:
        wording = "{who} restocks {items}, for {cost}."
        _pay(game, "bought", wording, payer.pk if payer else None, cost, who=who.ref, items=filled)
    if missed:
        told: dict[str, Any] = {"who": who.ref, "missed": missed, "tone": Tone.HARM}
        game.log(say(Kind.GEAR, "not_bought", "{who} goes without {missed}.", public=True, **told))


def _shopper(game: Game, character_id: int) -> Character:
    character = game.get(Character, character_id)
    if character.status in (Status.DEAD, Status.RETIRED):
        raise Refusal(f"{character} is {character.status}, and buys nothing.")
    return character
