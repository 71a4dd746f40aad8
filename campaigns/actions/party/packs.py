"""The one way in which things change hands or places."""

from typing import Any

from campaigns.actions.party import lights
from campaigns.journal import Game
from campaigns.models import Character, Item
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.party import Item as ItemValue
from rules.engine.party import Party, Spot, inventory, packs
from rules.engine.words import count

_TOLD: dict[str, tuple[str, str]] = {
    Spot.STASH: ("item.stashed", "Stashed: {items:owned}."),
    Spot.HAULED: ("item.hauled", "Hauled along, a heavy load: {items:owned}."),
    Spot.GROUND: ("item.set_down", "On the ground: {items:owned}."),
    packs.DISCARDED: ("item.dropped", "Discarded: {items:owned}."),
}
_HANDED = ("item.handed", "Handed to {to}: {items:owned}.")
_TAKEN = ("item.taken", "{to} takes {items:owned}.")
_CORRECTED = "A correction: out of the party’s reach, moved by the GM"


def relocate(game: Game, moves: packs.Moves) -> dict[int, str]:
    """Move them with their lights, and log nothing. Returns the reasons for any that do not fit."""
    before = game.party
    game.party, refused = packs.rearrange(before, moves)
    lights.follow(game, before)
    return refused


def adjust(game: Game, moves: packs.Moves) -> None:
    """All of the moves, or none."""
    before = game.party
    if not moves:
        raise Refusal("Nothing has been moved yet.")
    if not all(
        pk in before.items and (to in _TOLD or to in before.characters) for pk, to in moves.items()
    ):
        raise Refusal("Something or someone here is no longer there.")
    if not before.afield and {Spot.HAULED, Spot.GROUND} & set(moves.values()):
        raise Refusal("No expedition is under way, so things are carried or in the stash.")
    if refused := relocate(game, moves):
        raise Refusal(next(iter(refused.values())))
    for to in dict.fromkeys(moves.values()):
        _log(game, before, [pk for pk in moves if moves[pk] == to], to)
    first = before.items[next(iter(moves))]
    game.label(f"moving {first.name if len(moves) == 1 else count(len(moves), 'thing')}")


def _log(game: Game, before: Party, item_ids: list[int], to: int | str) -> None:
    items = [before.items[pk] for pk in item_ids]
    receiver = before.characters[to] if isinstance(to, int) else None
    code, wording = _TOLD.get(str(to)) or (_HANDED if any(map(before.carrier, items)) else _TAKEN)
    is_near = receiver in before.company if receiver else to != Spot.STASH or not before.afield
    reach = before.of_group(receiver.group_id) if receiver else before
    is_near &= all(item in reach.within_reach for item in items)
    inside = [
        before.ref(each)
        for item in items
        for each in before.contents(item)
        if each.id not in item_ids
    ]
    values: dict[str, Any] = {"items": list(map(before.ref, items)), "inside": inside}
    if inside and not receiver:
        wording = wording.removesuffix(".") + ", with {inside} inside."
    values |= {"to": receiver and receiver.ref, "detail": "" if is_near else _CORRECTED}
    is_routine = is_near and to == Spot.STASH
    game.log(say(Kind.GEAR, code, wording, public=True, routine=is_routine, **values))


def send(game: Game, item_id: int, to: int | str) -> None:
    item, party = game.get(Item, item_id).as_value(), game.party
    if isinstance(to, int):
        game.get(Character, to)
    if to == (item.character_id or (None if item.container_id else party.spot_of(item))):
        raise Refusal(f"{party.describe(item)} is there already.")
    adjust(game, {item_id: to})


def leave_behind(
    game: Game, pile: str, group_id: int | None = None, place_id: int | None = None
) -> None:
    """The party, or one group of it, moves on from whatever is on the ground."""
    # Most turns find nothing there, and then need not read the party.
    if not (game.party_changed or any(spot == Spot.GROUND for spot, _ in game.stored_spots)):
        return
    before = party = game.party
    if left := [each for each in before.at(Spot.GROUND) if each.group_id == group_id]:
        for item in left:
            party = inventory.set_down(
                party, item, Spot.LEFT, pile=pile, place_id=place_id, group_id=None
            )
        game.party = party
        named = [before.ref(item) for item in left]
        game.log(say(Kind.GEAR, "item.left", "Left behind: {items}.", public=True, items=named))


def return_to(game: Game, item_id: int) -> None:
    """The party is back at the pile that this is in."""
    item, party = game.get(Item, item_id), game.party
    found = [
        each
        for each in party.at(Spot.LEFT)
        if (each.pile, each.place_id) == (item.pile, item.place_id)
    ]
    if not (party.afield and item.pile and found):
        raise Refusal("The party can go back only on an expedition, and to what it left behind.")
    _bring_back(game, found, None)
    game.label("going back for what was left")


def find_again(game: Game, place_id: int, group_id: int | None) -> None:
    """A group has come to a place, and what was left there is on the ground before it."""
    if game.party_changed or (Spot.LEFT, place_id) in game.stored_spots:
        _bring_back(game, [e for e in game.party.at(Spot.LEFT) if e.place_id == place_id], group_id)


def _bring_back(game: Game, found: list[ItemValue], group_id: int | None) -> None:
    party = game.party
    for item in found:
        party = inventory.set_down(party, item, Spot.GROUND, group_id=group_id)
    game.party = party
    if named := list(map(party.ref, found)):
        game.log(say(Kind.GEAR, "item.returned", "Lying here: {items}.", public=True, items=named))
