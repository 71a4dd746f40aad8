"""The one way in which things change hands or places."""

from typing import Any

from campaigns.actions.party import lights
from campaigns.journal import Game
from campaigns.models import Character, Item
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.party import Party, Place, inventory, packs
from rules.engine.words import count

_TOLD: dict[str, tuple[str, str]] = {
    Place.STASH: ("item.stashed", "Stashed: {items:owned}."),
    Place.HAULED: ("item.hauled", "Hauled along, a heavy load: {items:owned}."),
    Place.GROUND: ("item.set_down", "On the ground: {items:owned}."),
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
    if not before.afield and {Place.HAULED, Place.GROUND} & set(moves.values()):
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
    is_near = receiver in before.company if receiver else to != Place.STASH or not before.afield
    is_near &= all(item in before.within_reach for item in items)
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
    is_routine = is_near and to == Place.STASH
    game.log(say(Kind.GEAR, code, wording, public=True, routine=is_routine, **values))


def send(game: Game, item_id: int, to: int | str) -> None:
    item, party = game.get(Item, item_id).as_value(), game.party
    if isinstance(to, int):
        game.get(Character, to)
    if to == (item.character_id or (None if item.container_id else party.place_of(item))):
        raise Refusal(f"{party.describe(item)} is there already.")
    adjust(game, {item_id: to})


def leave_behind(game: Game, pile: str) -> None:
    """The party moves on from whatever is on the ground."""
    loose = Item.objects.filter(campaign=game.campaign, character=None, container=None)
    lying = loose.filter(archived=False, place=Place.GROUND)
    # Most turns find nothing there, and then need not read the party.
    if not (game.party_changed or lying.exists()):
        return
    before = party = game.party
    if left := before.at(Place.GROUND):
        for item in left:
            party = inventory.set_down(party, item, Place.LEFT, pile)
        game.party = party
        named = [before.ref(item) for item in left]
        game.log(say(Kind.GEAR, "item.left", "Left behind: {items}.", public=True, items=named))


def return_to(game: Game, item_id: int) -> None:
    """The party is back at the pile that this is in."""
    item, party = game.get(Item, item_id), game.party
    found = [each for each in party.at(Place.LEFT) if each.pile == item.pile]
    if not (party.afield and item.pile and found):
        raise Refusal("The party can go back only on an expedition, and to what it left behind.")
    relocate(game, {each.id: Place.GROUND for each in found})
    wording, named = "The party is back at what it left: {items}.", list(map(party.ref, found))
    game.log(say(Kind.GEAR, "item.returned", wording, public=True, items=named))
    game.label("going back for what was left")
