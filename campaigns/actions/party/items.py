from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from campaigns.actions import edits
from campaigns.actions.party import lights, timers
from campaigns.journal import Game
from campaigns.models import Character, Group, Item, wares
from rules.engine import clock, party
from rules.engine.errors import Refusal
from rules.engine.events import Kind, What, say
from rules.engine.party import Holder, ItemKind, Party, Role, Spot, inventory, mishaps
from rules.engine.party.lights import parts as light_parts
from rules.engine.party.sheet import sheet
from rules.engine.words import count, listed, the

# What each mark says when it is set, and when it is cleared.
MARKS = {
    "worn": ("Put on", "Taken off"),
    "in_hand": ("Taken in hand", "Set aside"),
}
# The fields that only one kind of item has a use for.
_OWN_FIELDS = {
    ItemKind.CONSUMABLE: ("uses", "max_uses"),
    ItemKind.TREASURE: ("value", "worth"),
    ItemKind.CONTAINER: ("capacity",),
}


def _find(game: Game, item_id: int) -> tuple[Party, party.Item]:
    game.get(Item, item_id)
    now = game.party
    return now, now.items[item_id]


def _tell(game: Game, now: Party, item: party.Item, code: str, wording: str, **more: Any) -> None:
    more = {"public": True, "routine": True, "item": now.ref(item), **more}
    game.log(say(Kind.GEAR, code, wording, **more))


def tell_gained(game: Game, character_id: int | None, rows: list[Item], routine: bool) -> None:
    who = game.get(Character, character_id).ref if character_id else None
    gained = [What(row.pk, row.name, who) for row in rows]
    loose = "On the ground: {items}." if game.campaign.is_afield else "The stash gains {items}."
    wording = "{who} gains {items}." if who else loose
    more: dict[str, Any] = {"who": who, "items": gained}
    game.log(say(Kind.GEAR, "item.gained", wording, public=True, routine=routine, **more))


def _wield(row: Item) -> None:
    """Armor is put on and a sack taken in hand, as they come to someone's own slots."""
    on_body = row.character_id is not None
    row.worn, row.in_hand = bool(row.is_armor or row.armor) and on_body, row.is_sack and on_body


def place_new(game: Game, row: Item, character_id: int | None, group_id: int | None = None) -> Item:
    """Make an item, in the character's first free slots. With none it lands by the group."""
    if group_id and not character_id:
        row.group = game.get(Group, group_id)
        game.depend_on(row.group, "archived")
    row.tidy(fill=True)
    row.spot = Spot.GROUND if game.campaign.is_afield else Spot.STASH
    game.create(row)
    if character_id:
        game.get(Character, character_id)
        now, item = _find(game, row.pk)
        game.party = inventory.give(now, item, character_id)
        _wield(row)
    return row


def add(
    game: Game,
    character_id: int | None,
    rows: Iterable[Item],
    routine: bool = False,
    group_id: int | None = None,
) -> None:
    added = [place_new(game, row, character_id, group_id) for row in rows]
    if not added:
        raise Refusal("There is nothing to add.")
    game.label(f"adding {added[0] if len(added) == 1 else count(len(added), 'item')}")
    tell_gained(game, character_id, added, routine)


def add_kit(game: Game, character_id: int | None) -> None:
    kit = wares.kit(wares.catalogue(game.campaign))
    add(game, character_id, (Item(**gear.traits()) for gear in kit), routine=True)


def edit(game: Game, item_id: int, **changes: Any) -> None:
    row = game.get(Item, item_id)
    was, carrier = row.as_value(), game.party.carrier(row.as_value())
    changes = {field: edits.fitted(row, field, value) for field, value in changes.items()}
    changes = {field: value for field, value in changes.items() if getattr(row, field) != value}
    if not changes:
        return
    _set_all(game, row, changes)
    if carrier and row.size > was.size and not _fits(game):
        game.party = inventory.give(*_find(game, item_id), carrier.id)
    if row.heavy and not was.heavy and carrier and carrier.role != Role.BEAST:
        raise Refusal(f"{carrier.name} could not carry that. Set it down first.")
    if row.armor and not was.armor and row.character_id and not row.in_hand:
        row.worn = True
    game.label(f"the edit of {row}")
    found = _find(game, item_id)
    if changes.pop("gm_notes", None) is not None:
        _tell(game, *found, "item.annotated", "GM notes edited: {item:owned}.", public=False)
    if changes:
        detail = listed(map(_label, changes))
        _tell(game, *found, "item.edited", "Edited: {item:owned}.", detail=detail)


def _label(field: str) -> str:
    return next(str(each.verbose_name) for each in Item._meta.fields if each.name == field)


def _set_all(game: Game, row: Item, changes: dict[str, Any]) -> None:
    """Each change takes effect, and what follows from it too, or else the edit is refused."""
    if changes.get("uses") == 0 and changes.get("kind", row.kind) == ItemKind.CONSUMABLE:
        raise Refusal("With no uses left it is gone. Spend the last one, or drop it.")
    for field, value in changes.items():
        setattr(row, field, value)
    if "uses" not in changes:
        row.uses = min(row.uses, row.max_uses)
    if "worth" not in changes and "value" in changes:
        row.worth = mishaps.worth_after(row.value, row.hits, game.campaign.rules)
    elif "value" not in changes and "worth" in changes:
        row.value = max(row.value, row.worth) if row.hits else row.worth
    row.tidy(fill="kind" in changes)
    if "kind" in changes:
        return
    for kind, fields in _OWN_FIELDS.items():
        if row.kind != kind and (idle := [each for each in fields if changes.get(each)]):
            raise Refusal(f"“{_label(idle[0]).capitalize()}” is only for a {kind}.")
    if undone := [field for field, value in changes.items() if getattr(row, field) != value]:
        raise Refusal(_why_not(row, undone[0]))


def _why_not(row: Item, field: str) -> str:
    if field == "max_uses":
        return f"It cannot have {count(row.uses, 'use')} left, and fewer than that when full."
    if field == "worth":
        return "Until its first mishap, a treasure is worth its whole value."
    harm = {"consumable": "loses uses", "treasure": "loses value", "container": "tears (damaged)"}
    return f"A {row.kind} {harm[row.kind]} in a mishap, so it cannot be marked that way."


def _fits(game: Game) -> bool:
    try:
        game.validate()
    except Refusal:
        return False
    return True


def move(game: Game, item_id: int, holder: Holder, offset: int) -> None:
    """To another of its carrier's slots, swapping with what is there."""
    now, item = _find(game, item_id)
    carrier = now.carrier(item)
    if not carrier or (holder, offset) not in (slot[1:3] for slot in sheet(now, carrier).slots):
        raise Refusal("That slot is no longer there.")
    game.party = moved = inventory.move(now, item, holder, offset)
    slots = sheet(moved, carrier).slots
    number = next((slot.number for slot in slots if slot.item and slot.item.id == item_id), None)
    game.label(f"moving {item.name}")
    wording = "Moved to slot {slot}: {item:owned}." if number else "Repacked: {item:owned}."
    _tell(game, now, item, "item.moved", wording, slot=number)


def spend(game: Game, item_id: int) -> None:
    now, item = _find(game, item_id)
    spent = inventory.spend(item)
    game.party = now.with_items(spent)
    if item.is_ration and (eater := now.carrier(item)):
        game.get(Character, eater.id).fed_day = clock.day(game.campaign.now)
    game.label(f"the use of {item.name}")
    wording = "Used up: {item:owned}." if spent.archived else "Used: {item:owned}, {was} → {left}."
    _tell(game, now, item, "item.used", wording, was=item.uses, left=spent.uses)


def light(game: Game, item_id: int) -> None:
    now, item = _find(game, item_id)
    if not game.campaign.has_expedition:
        raise Refusal("Light burns down in an expedition’s turns, and this campaign has none.")
    source, fuel = light_parts(now, item)
    if not (holder := now.carrier(source)) or holder not in now.company:
        raise Refusal(f"Someone who is with the party must hold {the(source.name)} to light it.")
    lit = [each for each in lights.of_item(game, source.id) if each.character_id == holder.id]
    if out := next((each for each in lit if each.paused), None):
        lights.relight(game, out.pk)
        return
    if lit and source.kind != ItemKind.CONSUMABLE:
        raise Refusal(f"Already lit: {now.describe(source)}.")
    if source.wear != party.Wear.SOUND:
        raise Refusal(f"{source.wear.title()}: {now.describe(source)}. Repair comes first.")
    if fuel.kind == ItemKind.CONSUMABLE:
        spend(game, fuel.id)
    name, seconds = now.describe(source), fuel.burn_minutes * 60
    timers.start(game, name, seconds, item_id=source.id, character_id=holder.id, is_light=True)
    game.label(f"lighting {source.name}")


def mark(game: Game, item_id: int, name: str, on: bool) -> None:
    now, item = _find(game, item_id)
    if on and not item.character_id:
        raise Refusal(f"{item.name} must be in someone’s own slots for that.")
    if getattr(item, name) != on:
        setattr(row := game.get(Item, item_id), name, on)
        game.depend_on(row, "character_id", "container_id")
        game.label(f"the change to {item.name}")
        _tell(game, now, item, f"item.{name}", f"{MARKS[name][not on]}: {{item:owned}}.", on=on)


def log_mishap(game: Game, item_id: int, note: str = "") -> None:
    now, item = _find(game, item_id)
    game.party, event = mishaps.hit(now, item, game.campaign.rules)
    game.label(f"the mishap to {item.name}")
    event = replace(event, detail=" · ".join(filter(None, (note, event.detail))))
    game.log(*lights.after_mishaps(game, [event]))
