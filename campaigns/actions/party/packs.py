from campaigns.actions.party import items, lights
from campaigns.journal import Game
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.party import packs
from rules.engine.words import count

_WORDINGS = {
    packs.STASHED: "Stashed: {items:owned}.",
    packs.HAULED: "Hauled along, a heavy load: {items:owned}.",
    packs.LEFT: "Left behind: {items:owned}.",
}


def adjust(game: Game, moves: packs.Moves) -> None:
    """All of the moves, or none."""
    before = game.party
    if not moves:
        raise Refusal("Nothing has been moved yet.")
    places = {*_WORDINGS, *(each.id for each in before.company)}
    if not all(pk in before.items and to in places for pk, to in moves.items()):
        raise Refusal("Something or someone here is no longer with the party.")
    after, refused = packs.rearrange(before, moves)
    if refused:
        raise Refusal(next(iter(refused.values())))
    game.party = after
    lights.follow(game, items.carriers(before, (before.items[pk] for pk in moves)))
    for to in dict.fromkeys(moves.values()):
        moved = [before.ref(before.items[pk]) for pk in moves if moves[pk] == to]
        if to == packs.LEFT:
            moved += [
                before.ref(each)
                for thing in moved
                for each in before.contents(before.items[thing.id])
            ]
        receiver = before.characters[to].ref if isinstance(to, int) else None
        wording = _WORDINGS.get(str(to), "Handed to {to}: {items:owned}.")
        code, routine = "item.dropped" if to == packs.LEFT else "item.moved", to != packs.LEFT
        game.log(
            say(Kind.GEAR, code, wording, public=True, routine=routine, items=moved, to=receiver)
        )
    game.label(f"moving {count(len(moves), 'thing')}")
