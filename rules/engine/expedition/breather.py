"""Getting one's wind back: a breather, or a night's rest."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.engine import dice
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone, say
from rules.engine.party import Character, Item, Party, inventory, mishaps
from rules.engine.roller import Roller
from rules.engine.words import listed


@dataclass(frozen=True, slots=True)
class Plan:
    """What one adventurer does: a ration, and one action of the three."""

    character_id: int
    ration_id: int | None = None
    repair_id: int | None = None
    clear: str = ""
    other: str = ""


def take(party: Party, plans: Iterable[Plan], roller: Roller) -> tuple[Party, list[Event]]:
    events = []
    planned: set[int] = set()
    repairs: dict[int | None, str] = {}
    for plan in plans:
        if plan.character_id not in (each.id for each in party.adventurers):
            raise Refusal("Someone in this breather is no longer with the party.")
        name = party.characters[plan.character_id].name
        actions = sum(map(bool, (plan.repair_id, plan.clear, plan.other)))
        if actions > 1 or plan.character_id in planned:
            raise Refusal(f"A breather gives {name} time for one ration and one action.")
        planned.add(plan.character_id)
        if plan.repair_id and repairs.setdefault(plan.repair_id, name) != name:
            first = repairs[plan.repair_id]
            raise Refusal(f"{first} and {name} are given the same repair, and one is enough.")
        _require_near(party, plan)
        if plan.ration_id:
            party, cured = _cure(party, plan.character_id, "meal")
            party, event = _eat(party, plan.character_id, plan.ration_id, roller)
            events += [event, *cured]
        if actions:
            party, event = _act(party, party.characters[plan.character_id], plan)
            events.append(event)
    return party, events


def rest(party: Party, roller: Roller, unfed: Collection[int] = ()) -> tuple[Party, list[Event]]:
    events = []
    for each in party.adventurers:
        party, cured = _cure(party, each.id, "night")
        if each.id in unfed:
            wording = "{who} has not eaten, and wakes no better."
            event = say(Kind.BREATHER, "camp.unfed", wording, public=True, who=each.ref)
        else:
            party, event = _reroll_guard(party, party.characters[each.id], "sleeps", roller)
        events += [event, *cured]
    return party, events


def _cure(party: Party, character_id: int, cure: str) -> tuple[Party, list[Event]]:
    """It comes before the Guard that the same meal or night brings."""
    who = party.characters[character_id]
    if not (ended := party.cleared_by(who, cure)):
        return party, []
    cured = replace(who, conditions=tuple(name for name in who.conditions if name not in ended))
    wording = "{who} is no longer {condition}."
    event = _relief("condition.cleared", wording, who=who.ref, condition=listed(ended))
    return party.with_character(cured), [event]


def _require_near(party: Party, plan: Plan) -> None:
    who = party.characters[plan.character_id]
    for item in (party.items.get(pk or 0) for pk in (plan.ration_id, plan.repair_id)):
        if item and party.group_of(item) != who.group_id:
            raise Refusal(f"{party.describe(item)} is with another group, away from {who.name}.")


def _reachable(party: Party, item_id: int) -> Item | None:
    return next((item for item in party.within_reach if item.id == item_id), None)


def _eat(party: Party, character_id: int, ration_id: int, roller: Roller) -> tuple[Party, Event]:
    eater, ration = party.characters[character_id], _reachable(party, ration_id)
    if ration is None or not ration.is_ration:
        raise Refusal(f"The ration chosen for {eater.name} has run out. Choose another.")
    spent = inventory.spend(ration)
    left = f"{party.describe(ration)}: {spent.uses or 'none'} left"
    eaten = party.ref(ration)
    party, event = _reroll_guard(party.with_items(spent), eater, "eats", roller, ration=eaten)
    return party, replace(event, detail=f"{event.detail} · {left}")


def _reroll_guard(
    party: Party, who: Character, verb: str, roller: Roller, **values: Any
) -> tuple[Party, Event]:
    if stopped := [each.name for each in party.ailing(who) if each.stops_guard]:
        wording, values = "{who} {verb}, but gains no Guard.", values | {"verb": verb}
        return party, _relief(
            "guard.stopped", wording, who=who.ref, detail=listed(stopped), **values
        )
    rolled = roller.total(f"guard/{who.id}", dice.parse(who.guard_dice))
    was, now = who.guard, max(who.guard, rolled)
    wording = "{who} {verb}: Guard " + ("{was} → {now}." if now > was else "stays {now}.")
    values |= {"verb": verb, "was": was, "now": now, "detail": f"{who.guard_dice}: {rolled}"}
    event = _relief("guard.rerolled", wording, who=who.ref, **values)
    return party.with_character(replace(who, guard=now)), event


def _act(party: Party, who: Character, plan: Plan) -> tuple[Party, Event]:
    if plan.repair_id:
        item = _reachable(party, plan.repair_id)
        if item is None:
            raise Refusal(f"What {who.name} was to repair is no longer with the party.")
        return mishaps.repair(party, item, downtime=False, by=who.ref)
    if not plan.clear:
        return party, _relief("breather.other", "{who}: {what}.", who=who.ref, what=plan.other)
    if plan.clear not in who.conditions:
        raise Refusal(f"{who.name} is not {plan.clear}.")
    if plan.clear not in party.cleared_by(who, "breather"):
        raise Refusal(f"A breather’s action does not end being {plan.clear}.")
    cleared = replace(who, conditions=tuple(name for name in who.conditions if name != plan.clear))
    wording = "{who} is no longer {condition}."
    event = _relief("condition.cleared", wording, who=who.ref, condition=plan.clear)
    return party.with_character(cleared), event


def _relief(code: str, wording: str, **values: Any) -> Event:
    return say(Kind.BREATHER, code, wording, public=True, tone=Tone.CALM, **values)
