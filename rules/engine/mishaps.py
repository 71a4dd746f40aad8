"""What a mishap does to each kind of item, and putting it right."""

from dataclasses import replace

from rules.engine import inventory
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone
from rules.engine.house_rules import HouseRules
from rules.engine.party import Character, Item, ItemKind, Party, Wear
from rules.engine.sheet import sheet
from rules.engine.words import count, listed


def strike(party: Party, victim: Character, number: int, rules: HouseRules) -> tuple[Party, Event]:
    """Read a d20 against a character's slots."""
    slots = sheet(party, victim).slots
    filled = {slot.number: slot.item for slot in slots if slot.item}
    struck, roll = number, f"d20: slot {number}"
    if number not in filled and filled and rules.miss_hits_next:
        struck = min((each for each in filled if each > number), default=min(filled))
        roll = f"d20: {number}, on to slot {struck}"
    if struck not in filled:
        detail = f"{roll} is empty" if number <= len(slots) else f"d20: no slot {number}"
        text = f"A near miss for {victim.name}."
        return party, Event(Kind.INVENTORY, text, detail, public=True, character_id=victim.id)
    party, event = hit(party, filled[struck], rules)
    return party, replace(event, detail=f"{roll} · {event.detail}")


def hit(party: Party, item: Item, rules: HouseRules) -> tuple[Party, Event]:
    match item.kind:
        case ItemKind.CONSUMABLE:
            changed, outcome, detail = _hit_consumable(item)
        case ItemKind.TREASURE:
            changed, outcome, detail = _hit_treasure(item, rules)
        case ItemKind.CONTAINER:
            changed, outcome, detail = _hit_container(item, party.contents(item))
        case _:
            changed, outcome, detail = _hit_equipment(item)
    event = about(party, item, Kind.INVENTORY, party.tell(item, outcome), detail)
    return party.with_items(*changed), replace(event, tone=Tone.HARM)


def about(party: Party, item: Item, kind: Kind, text: str, detail: str = "") -> Event:
    """A public event that shows in the history of the item and of whoever carries it."""
    carrier = party.carrier(item)
    character_id = carrier.id if carrier else None
    return Event(kind, text, detail, public=True, character_id=character_id, item_id=item.id)


# The items as they are now, the end of the sentence, and its small print.
Outcome = tuple[list[Item], str, str]


def _hit_equipment(item: Item) -> Outcome:
    if item.wear == Wear.SOUND:
        return [replace(item, wear=Wear.DAMAGED)], "is damaged", "unusable until repaired"
    outcome = "breaks" if item.wear == Wear.DAMAGED else "is hit, but was already broken"
    return [replace(item, wear=Wear.BROKEN)], outcome, "only a downtime action repairs it"


def _hit_consumable(item: Item) -> Outcome:
    spent = inventory.spend(item)
    if spent.archived:
        return [spent], "loses its last use", "used up"
    return [spent], f"loses a use: {item.uses} → {spent.uses}", f"{count(spent.uses, 'use')} left"


def _hit_treasure(item: Item, rules: HouseRules) -> Outcome:
    hits = item.hits + 1
    if rules.treasure_compounds:
        worth = item.worth * 9 // 10
    else:
        worth = min(item.worth, item.value * max(0, 10 - hits) // 10)
    outcome = f"is marred: {item.worth} → {worth}"
    return [replace(item, hits=hits, worth=worth)], outcome, f"hit {hits}, −10%"


def _hit_container(item: Item, contents: list[Item]) -> Outcome:
    if item.wear != Wear.SOUND:
        return [], "is hit, but was already torn", "nothing more is lost"
    torn = replace(item, wear=Wear.DAMAGED)
    repacked, spilling = _repack(contents, torn.usable_capacity)
    detail = f"spilling: {listed(each.name for each in spilling)}" if spilling else "nothing spills"
    outcome = f"tears: {item.capacity} → {count(torn.usable_capacity, 'slot')}"
    return [torn, *repacked], outcome, detail


def _repack(contents: list[Item], kept: int) -> tuple[list[Item], list[Item]]:
    free = set(range(kept)).difference(*(item.offsets for item in contents))
    repacked, spilling = [], []
    for item in (each for each in contents if each.size and each.offsets.stop > kept):
        room = free | set(range(item.offset, kept))
        offset = inventory.first_fit(item, room)
        if offset is None:
            spilling.append(item)
        else:
            repacked.append(replace(item, offset=offset))
            free = room - set(repacked[-1].offsets)
    return repacked, spilling


def repair(party: Party, item: Item, *, downtime: bool, by: str = "") -> tuple[Party, Event]:
    """Make an item sound. Broken equipment takes a downtime action."""
    if item.wear == Wear.SOUND:
        raise Refusal(party.tell(item, "needs no repair"))
    if item.wear == Wear.BROKEN and not downtime:
        raise Refusal(
            f"{party.tell(item, 'is broken')} That takes a downtime action: "
            "in safety, or in the crew’s Downtime."
        )
    verb = "mended" if item.is_container else "repaired"
    text = party.tell(item, f"is {verb} by {by}" if by else f"is {verb}")
    event = about(party, item, Kind.REPAIR, text, f"it was {item.wear}")
    return party.with_items(replace(item, wear=Wear.SOUND)), replace(event, tone=Tone.CALM)
