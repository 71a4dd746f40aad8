"""Getting one's wind back: a breather, or a night's rest."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.engine import dice, inventory, mishaps
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone
from rules.engine.party import Character, Item, Party, Status
from rules.engine.roller import Roller
from rules.engine.words import sentence


@dataclass(frozen=True, slots=True)
class Plan:
    """What one adventurer does: a ration, and one action of the three."""

    character_id: int
    ration_id: int | None = None
    repair_id: int | None = None
    clear: str = ""
    other: str = ""


def within_reach(party: Party) -> list[Item]:
    """What the party can share: all that those present carry, and the stash."""
    return [
        item
        for item in party.items.values()
        if not item.archived
        and ((carrier := party.carrier(item)) is None or carrier.status == Status.PRESENT)
    ]


def take(party: Party, plans: Iterable[Plan], roller: Roller) -> tuple[Party, list[Event]]:
    events = []
    planned: set[int] = set()
    for plan in plans:
        if plan.character_id not in (each.id for each in party.adventurers):
            raise Refusal("Someone in this breather is no longer with the party.")
        actions = sum(map(bool, (plan.repair_id, plan.clear, plan.other)))
        if actions > 1 or plan.character_id in planned:
            name = party.characters[plan.character_id].name
            raise Refusal(f"A breather gives {name} time for one ration and one action.")
        planned.add(plan.character_id)
        if plan.ration_id:
            party, event = _eat(party, plan.character_id, plan.ration_id, roller)
            events.append(event)
        if actions:
            party, event = _act(party, party.characters[plan.character_id], plan)
            events.append(event)
    return party, events


def rest(party: Party, roller: Roller) -> tuple[Party, list[Event]]:
    events = []
    for each in party.adventurers:
        party, event = _reroll_guard(party, each, "sleeps", roller)
        events.append(event)
    return party, events


def _reachable(party: Party, item_id: int) -> Item | None:
    return next((item for item in within_reach(party) if item.id == item_id), None)


def _eat(party: Party, character_id: int, ration_id: int, roller: Roller) -> tuple[Party, Event]:
    eater, ration = party.characters[character_id], _reachable(party, ration_id)
    if ration is None or not ration.is_ration:
        raise Refusal(f"The ration chosen for {eater.name} has run out. Choose another.")
    spent = inventory.spend(ration)
    left = f"{party.describe(ration)}: {spent.uses or 'none'} left"
    party, event = _reroll_guard(party.with_items(spent), eater, "eats", roller)
    return party, replace(event, detail=f"{event.detail} · {left}", item_id=ration.id)


def _reroll_guard(party: Party, who: Character, verb: str, roller: Roller) -> tuple[Party, Event]:
    rolled = roller.total(f"guard/{who.id}", dice.parse(who.guard_dice))
    change = f"{who.guard} → {rolled}" if rolled > who.guard else f"stays {who.guard}"
    event = _relief(who, f"{who.name} {verb}: Guard {change}.", f"{who.guard_dice}: {rolled}")
    return party.with_character(replace(who, guard=max(who.guard, rolled))), event


def _act(party: Party, who: Character, plan: Plan) -> tuple[Party, Event]:
    if plan.repair_id:
        item = _reachable(party, plan.repair_id)
        if item is None:
            raise Refusal(f"What {who.name} was to repair is no longer with the party.")
        return mishaps.repair(party, item, downtime=False, by=who.name)
    if not plan.clear:
        return party, _relief(who, sentence(f"{who.name}: {plan.other}"))
    if plan.clear not in who.conditions:
        raise Refusal(f"{who.name} is not {plan.clear}.")
    cleared = replace(who, conditions=tuple(name for name in who.conditions if name != plan.clear))
    return party.with_character(cleared), _relief(who, f"{who.name} is no longer {plan.clear}.")


def _relief(who: Character, text: str, detail: str = "") -> Event:
    return Event(Kind.BREATHER, text, detail, Tone.CALM, public=True, character_id=who.id)
