"""What a mishap does to each kind of item, and putting it right."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone, Who, say
from rules.engine.house_rules import HouseRules
from rules.engine.party import Character, Item, ItemKind, Party, Wear, arms, inventory
from rules.engine.party.sheet import sheet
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
        wording = "A near miss for {who}."
        return party, say(
            Kind.INVENTORY, "item.missed", wording, public=True, detail=detail, who=victim.ref
        )
    party, event = hit(party, filled[struck], rules)
    return party, replace(event, detail=f"{roll} · {event.detail}")


def hit(party: Party, item: Item, rules: HouseRules) -> tuple[Party, Event]:
    match item.kind:
        case ItemKind.CONSUMABLE:
            return _hit_consumable(party, item)
        case ItemKind.TREASURE:
            return _hit_treasure(party, item, rules)
        case ItemKind.CONTAINER:
            return _hit_container(party, item)
        case _:
            return _hit_equipment(party, item, rules)


def _harm(party: Party, item: Item, code: str, wording: str, detail: str, **values: Any) -> Event:
    """The wording leads with what happened, so that no verb has to agree with the item's name."""
    more: dict[str, Any] = {"detail": detail, "tone": Tone.HARM, "item": party.ref(item)}
    return say(Kind.INVENTORY, code, wording, public=True, **more, **values)


def _hit_equipment(party: Party, item: Item, rules: HouseRules) -> tuple[Party, Event]:
    if item.wear == Wear.SOUND:
        after = party.with_items(replace(item, wear=Wear.DAMAGED))
        detail = " · ".join(["unusable until repaired", *_costs(party, after, item, rules)])
        return after, _harm(party, item, "item.damaged", "Damaged: {item:owned}.", detail)
    wording = (
        "Broken: {item:owned}." if item.wear == Wear.DAMAGED else "Already broken: {item:owned}."
    )
    event = _harm(party, item, "item.broken", wording, "only a downtime action repairs it")
    return party.with_items(replace(item, wear=Wear.BROKEN)), event


def _costs(before: Party, after: Party, item: Item, rules: HouseRules) -> Iterator[str]:
    """What the loss of a weapon or of armor means in a fight."""
    if (carrier := before.carrier(item)) is None:
        return
    was, now = (arms.armor(each, carrier, rules.armor_cap) for each in (before, after))
    if now != was:
        yield f"Armor {was} → {now}"
    if item.damage:
        best = arms.best_attack(after, carrier)
        yield "unarmed now, d4" if best is arms.UNARMED else f"best weapon left: {best}"


def _hit_consumable(party: Party, item: Item) -> tuple[Party, Event]:
    spent = inventory.spend(item)
    wording, detail = "A use lost: {item:owned}, {was} → {now}.", f"{count(spent.uses, 'use')} left"
    if spent.archived:
        wording, detail = "Last use lost: {item:owned}.", "used up"
    event = _harm(party, item, "item.depleted", wording, detail, was=item.uses, now=spent.uses)
    return party.with_items(spent), event


def worth_after(value: int, hits: int, rules: HouseRules) -> int:
    """What a treasure is worth after so many mishaps."""
    if not rules.treasure_compounds:
        return value * max(0, 10 - hits) // 10
    # No value lasts through more hits than this.
    for _ in range(min(hits, 200)):
        value = value * 9 // 10
    return value


def _hit_treasure(party: Party, item: Item, rules: HouseRules) -> tuple[Party, Event]:
    hits, worth = item.hits + 1, item.worth * 9 // 10
    if not rules.treasure_compounds:
        worth = worth_after(item.value, hits, rules)
        if worth >= item.worth:
            # It was marked down by hand, and still loses a tenth of what it was.
            worth = max(0, item.worth - max(1, item.value // 10))
    wording, detail = "Marred: {item:owned}, {was} → {now}.", f"hit {hits}, −10%"
    event = _harm(party, item, "item.marred", wording, detail, was=item.worth, now=worth)
    return party.with_items(replace(item, hits=hits, worth=worth)), event


def _hit_container(party: Party, item: Item) -> tuple[Party, Event]:
    torn = replace(item, wear=Wear.DAMAGED)
    if item.wear != Wear.SOUND:
        event = _harm(
            party, item, "item.torn", "Already torn: {item:owned}.", "nothing more is lost"
        )
        return party.with_items(torn), event
    repacked, spilling = _repack(party.contents(item), torn.usable_capacity)
    detail = f"spilling: {listed(each.name for each in spilling)}" if spilling else "nothing spills"
    wording, left = "Torn: {item:owned}, {was} → {now}.", count(torn.usable_capacity, "slot")
    event = _harm(party, item, "item.torn", wording, detail, was=item.capacity, now=left)
    return party.with_items(torn, *repacked), event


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


def repair(party: Party, item: Item, *, downtime: bool, by: Who | str = "") -> tuple[Party, Event]:
    """Make an item sound. Broken equipment takes a downtime action."""
    if item.wear == Wear.SOUND:
        raise Refusal(f"No repair is needed: {party.describe(item)}.")
    if item.wear == Wear.BROKEN and not downtime:
        raise Refusal(
            f"Broken: {party.describe(item)}. That takes a downtime action: "
            "in safety, or in the crew’s Downtime."
        )
    event = say(
        Kind.REPAIR,
        "item.repaired",
        "{done} by {by}: {item:owned}." if by else "{done}: {item:owned}.",
        public=True,
        detail=f"it was {item.wear}",
        tone=Tone.CALM,
        done="Mended" if item.is_container else "Repaired",
        item=party.ref(item),
        by=by,
    )
    return party.with_items(replace(item, wear=Wear.SOUND)), event
