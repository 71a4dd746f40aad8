"""Buying, restocking and selling. With no payer, the party's purse pays."""

from typing import Any

from campaigns.actions.party import items, lights, money
from campaigns.journal import Game
from campaigns.models import Character, Item, wares
from campaigns.models.restocking import refills
from rules.engine import clock, town
from rules.engine.errors import Refusal
from rules.engine.events import Kind, What, say
from rules.engine.party import Item as ItemValue
from rules.engine.party import inventory
from rules.models.gear import ForSale


def _require_a_market(game: Game) -> None:
    expedition = game.campaign.expedition
    if game.campaign.has_expedition and expedition and expedition.in_peril:
        raise Refusal("Nothing is bought or sold in peril. Switch to safety first.")


def _pay(
    game: Game, code: str, wording: str, payer_id: int | None, cost: int, **values: Any
) -> None:
    money.move(game, payer_id, -cost)
    detail = "" if payer_id else "from the purse"
    values |= {"cost": cost, "day": clock.day(game.campaign.now), "detail": detail}
    game.log(say(Kind.GEAR, code, wording, public=True, routine=True, **values))


def buy(game: Game, character_id: int, line: ForSale, from_purse: bool = False) -> None:
    _require_a_market(game)
    who, row = game.get(Character, character_id).ref, Item(**line.traits())
    items.place_new(game, row, character_id)
    wording, item = "{who} buys {item}, for {cost}.", What(row.pk, row.name, who)
    _pay(
        game,
        "bought",
        wording,
        None if from_purse else character_id,
        line.price,
        who=who,
        item=item,
    )
    game.label(f"buying {row}")


def restock(game: Game, character_ids: list[int], from_purse: bool = False) -> None:
    _require_a_market(game)
    prices = wares.prices(game.campaign)
    for character in (game.get(Character, pk) for pk in character_ids):
        if wanted := refills(game.campaign, character.pk, prices):
            rows = [_refill(game, each.item, character) for each in wanted]
            filled = [What(row.pk, row.name, character.ref) for row in rows]
            payer, cost = None if from_purse else character.pk, sum(each.cost for each in wanted)
            wording = "{who} restocks {items}, for {cost}."
            _pay(game, "bought", wording, payer, cost, who=character.ref, items=filled)
    if not game.events:
        raise Refusal("Nothing that has a price needs restocking.")
    game.label("the restocking")


def _refill(game: Game, item: Item, character: Character) -> Item:
    if item.archived:
        return items.place_new(game, Item(**item.traits()), character.pk)
    row = game.get(Item, item.pk)
    row.uses = row.max_uses
    return row


def part_with(game: Game, sold: list[ItemValue]) -> int:
    """Take them out of play, and return what they fetch."""
    _require_a_market(game)
    before = party = game.party
    for item in sold:
        game.depend_on(game.get(Item, item.id), "worth", "uses")
        if any(each not in sold for each in before.contents(item)):
            raise Refusal(f"Empty it first: {before.describe(item)}.")
        party = inventory.drop(party, party.items[item.id])
    game.party = party
    lights.follow(game, items.carriers(before, sold))
    prices = wares.prices(game.campaign)
    return sum(town.sale_price(item, prices.get(item.name.casefold(), 0)) for item in sold)


def sell(game: Game, item_id: int) -> None:
    """The coins go to whoever carried it."""
    item, party = game.get(Item, item_id).as_value(), game.party
    what = party.ref(item)
    if not (takings := part_with(game, [item])):
        raise Refusal(f"Nobody would pay for {item.name}.")
    money.move(game, what.owner.id if what.owner else None, takings)
    game.label(f"selling {item.name}")
    wording = "Sold for {takings}: {item:owned}."
    game.log(say(Kind.GEAR, "item.sold", wording, public=True, item=what, takings=takings))
