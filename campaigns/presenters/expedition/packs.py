"""The party's packs, as they would be after some moves."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Campaign
from campaigns.presenters.expedition import outlook
from rules.engine.party import Item, Party, Role, Spot, packs
from rules.engine.party.friction import Base
from rules.engine.party.sheet import load, sheet

_NAMES: dict[str, str] = {
    Spot.HAULED: "Hauled: a heavy load",
    Spot.GROUND: "On the ground",
    Spot.STASH: "Stash",
    packs.DISCARDED: "Discarded",
}


class Carried(NamedTuple):
    item: Item
    is_moved: bool
    fits: bool


@dataclass(frozen=True, slots=True)
class Pack:
    # A character's id, or one of the other places.
    to: int | str
    name: str
    load: str
    burden: str
    things: list[Carried]


class Load(NamedTuple):
    """Base friction, and the odds of a pool that has just reset to it."""

    base: Base
    chances: outlook.Chances


@dataclass(frozen=True, slots=True)
class Plan:
    packs: list[Pack]
    refusals: list[str]
    # None under rules that have no base friction.
    before: Load | None
    after: Load | None


def plan(party: Party, moves: packs.Moves, campaign: Campaign) -> Plan:
    after, refused = packs.rearrange(party, moves)

    def things(items: list[Item], to: int | str) -> list[Carried]:
        unplaced = [after.items[pk] for pk in refused if moves[pk] == to]
        placed = [Carried(item, item.id in moves, True) for item in items if item.id not in refused]
        return placed + [Carried(item, True, False) for item in unplaced]

    found = []
    for character in after.company:
        slots = sheet(after, character)
        burden = "" if character.role == Role.BEAST else slots.burden
        load, carried = f"{slots.filled}/{slots.usable}", things(slots.items, character.id)
        found.append(Pack(character.id, character.name, load, burden, carried))
    for to in packs.destinations(party):
        there = [after.items[pk] for pk in moves if moves[pk] == to]
        if to != packs.DISCARDED:
            there = after.at(Spot(to))
        whole = [each for item in there for each in (item, *_inside(party, moves, item))]
        found.append(Pack(to, _NAMES[to], "", "", things(whole, to)))
    return Plan(found, list(refused.values()), _load(party, campaign), _load(after, campaign))


def _inside(party: Party, moves: packs.Moves, container: Item) -> list[Item]:
    """What goes along with it."""
    return [each for each in party.contents(container) if each.id not in moves]


def _load(party: Party, campaign: Campaign) -> Load | None:
    rules = campaign.rules
    ahead = outlook.outlook({}, load(party), rules, campaign.friction(rules))
    if ahead.base is None:
        return None
    return Load(ahead.base, outlook.chances(ahead, party, rules, spoor_waiting=False))
