"""The party in a site: one group, or several while it is split."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.actions.party import packs
from campaigns.journal import Game
from campaigns.models import Band, Character, Group, Item, Place
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Who, say
from rules.engine.party import Spot, Status


def every(game: Game) -> list[Group]:
    """The main one first. None, with no site in use."""
    if not (game.campaign.expedition and game.campaign.expedition.in_site):
        return []
    return sorted(game.all(Group), key=lambda each: not each.is_main)


def members(game: Game, group: Group) -> list[Who]:
    present = (each for each in game.all(Character) if each.status == Status.PRESENT)
    return [each.ref for each in present if each.group_id == group.tag]


def manned(game: Game) -> list[Group]:
    """Without any whose members have all died or left. A party is always one group at least."""
    found = every(game)
    return [each for each in found if members(game, each)] or found[:1] if found[1:] else found


def split(game: Game, group_id: int, character_ids: list[int]) -> None:
    old = game.get(Group, group_id)
    there = {each.id: each for each in members(game, old)}
    if not (character_ids and set(character_ids) < there.keys()):
        raise Refusal("Choose some of those who are here, and leave at least one.")
    where = ("place_id", "environment_id", "exit_id", "progress", "returning")
    game.depend_on(old, *where)
    new = game.create(Group(**{name: getattr(old, name) for name in where}))
    for pk in character_ids:
        game.get(Character, pk).group = new
    game.label("splitting the party")
    wording, who = (
        "The party splits. A group of its own: {who}.",
        [there[pk] for pk in character_ids],
    )
    game.log(say(Kind.EXPEDITION, "party.split", wording, public=True, who=who))


def rejoin(game: Game, group_id: int) -> None:
    if not join_up(game, game.get(Group, group_id)):
        raise Refusal("No other group is at that place.")
    game.label("rejoining")


def join_up(game: Game, group: Group) -> bool:
    """With the others who stand just where it does."""
    kept, *others = (each for each in every(game) if _position(each) == _position(group))
    if not others:
        return False
    for other in others:
        _merge(game, other, kept)
    kept.exit_id = kept.exit_id if kept.progress else None
    wording, who = "Together again: {who}.", members(game, kept)
    game.log(say(Kind.EXPEDITION, "party.joined", wording, public=True, who=who))
    return True


def _position(group: Group) -> tuple[int | None, ...]:
    return group.place_id, group.progress, group.exit_id if group.progress else None


def _merge(game: Game, gone: Group, into: Group) -> None:
    for row in _of(game, gone):
        row.group_id = into.tag
    gone.archived = True


def _of(game: Game, group: Group) -> Iterator[Character | Item | Band]:
    things = (game.get(Item, each.id) for each in game.party.items.values() if each.group_id)
    rows: tuple[Character | Item | Band, ...] = (*game.all(Character), *game.all(Band), *things)
    return (row for row in rows if row.group_id == group.pk)


def drop_empty(game: Game) -> list[Group]:
    """What such a group had stays where it was. Returns those that remain."""
    remaining, (main, *others) = manned(game), every(game)
    for group in (each for each in (main, *others) if each not in remaining):
        hauled = (each for each in game.party.at(Spot.HAULED) if each.group_id == group.tag)
        packs.relocate(game, {each.id: Spot.GROUND for each in hauled})
        leave_things(game, group)
        if not group.is_main:
            _merge(game, group, main)
    if main not in remaining:
        heir = remaining[0]
        main.place_id, main.environment_id = heir.place_id, heir.environment_id
        main.exit_id, main.progress, main.returning = heir.exit_id, heir.progress, heir.returning
        _merge(game, heir, main)
    return every(game)


def depart(game: Game, group: Group) -> None:
    """What is on its ground is left behind, unless another group stays there with it."""
    staying = (each for each in every(game) if each.at == group.at and not each.exit_id)
    if group.at and (keeper := next(staying, None)):
        ours = (each for each in game.party.at(Spot.GROUND) if each.group_id == group.tag)
        game.party = game.party.with_items(*(replace(e, group_id=keeper.tag) for e in ours))
    else:
        leave_things(game, group)


def leave_things(game: Game, group: Group) -> None:
    name = game.get(Place, group.place_id).name
    packs.leave_behind(game, name if group.at else f"On the way from {name}", group.tag, group.at)


def leave_site(game: Game) -> None:
    """No site is in use any more."""
    if not (found := every(game)):
        return
    for group in found:
        leave_things(game, group)
    for other in found[1:]:
        _merge(game, other, found[0])
    found[0].archived = True
    assert game.campaign.expedition
    game.campaign.expedition.in_site = False
