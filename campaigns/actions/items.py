from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from campaigns.actions import timers
from campaigns.journal import Game
from campaigns.models import Character, Item
from rules.engine import inventory, mishaps, party
from rules.engine.crew import Phase
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind
from rules.engine.party import STASH, Holder, ItemKind, Party
from rules.engine.sheet import sheet
from rules.engine.words import count, listed
from rules.models import Gear

# What each mark says when it is set, and when it is cleared.
MARKS = {
    "worn": ("is put on", "is taken off"),
    "in_hand": ("is taken in hand", "is set aside"),
    "heavy": ("is hauled along: a heavy load", "is no longer hauled"),
}


def _find(game: Game, item_id: int) -> tuple[Party, party.Item]:
    game.get(Item, item_id)
    now = game.party
    return now, now.items[item_id]


def _tell(
    game: Game, now: Party, item: party.Item, outcome: str, detail: str = "", routine: bool = True
) -> None:
    event = mishaps.about(now, item, Kind.GEAR, now.tell(item, outcome), detail)
    game.tell(replace(event, routine=routine))


def place_new(game: Game, row: Item, character_id: int | None) -> Item:
    """Make an item, in the character's first free slots or else in the stash."""
    row.tidy(fill=True)
    game.create(row)
    if character_id:
        game.get(Character, character_id)
        now, item = _find(game, row.pk)
        game.party = inventory.give(now, item, character_id)
        on_body = row.character_id is not None
        row.worn, row.in_hand = row.is_armor and on_body, row.is_sack and on_body
    return row


def add(game: Game, character_id: int | None, rows: Iterable[Item], routine: bool = False) -> None:
    added = [place_new(game, row, character_id) for row in rows]
    if not added:
        raise Refusal("There is nothing to add.")
    who = game.get(Character, character_id).name if character_id else "The stash"
    names, only = listed(row.name for row in added), added[0].pk if len(added) == 1 else None
    game.label(f"adding {names if only else count(len(added), 'item')}")
    text = f"{who} gains {names}."
    game.tell(
        Event(
            Kind.GEAR, text, public=True, character_id=character_id, item_id=only, routine=routine
        )
    )


def add_kit(game: Game, character_id: int | None) -> None:
    kit = Gear.objects.filter(in_kit=True)
    add(game, character_id, (Item(**gear.traits()) for gear in kit), routine=True)


def edit(game: Game, item_id: int, **changes: Any) -> None:
    row = game.get(Item, item_id)
    was, carrier = row.as_value(), game.party.carrier(row.as_value())
    changes = {field: value for field, value in changes.items() if getattr(row, field) != value}
    if not changes:
        return
    if changes.get("uses") == 0:
        raise Refusal("With no uses left it is gone. Spend the last one, or drop it.")
    for field, value in changes.items():
        setattr(row, field, value)
    row.tidy(fill="kind" in changes)
    if carrier and row.size > was.size and not _fits(game):
        game.party = inventory.give(*_find(game, item_id), carrier.id)
    game.label(f"the edit of {row}")
    labels = {field.name: str(field.verbose_name) for field in Item._meta.fields}
    _tell(game, *_find(game, item_id), "is edited", listed(labels[field] for field in changes))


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
    _tell(game, now, item, f"moves to slot {number}" if number else "is repacked")


def hand_over(game: Game, item_id: int, character_id: int) -> None:
    receiver = game.get(Character, character_id)
    now, item = _find(game, item_id)
    game.party = inventory.give(now, item, character_id)
    row = game.get(Item, item_id)
    row.in_hand = row.is_sack and row.character_id is not None
    game.label(f"handing over {item.name}")
    _tell(game, now, item, f"goes to {receiver}", routine=False)


def stash(game: Game, item_id: int) -> None:
    now, item = _find(game, item_id)
    if item.holder == STASH:
        raise Refusal(f"{item.name} is already in the stash.")
    game.party = inventory.put(now, item, STASH)
    game.label(f"stashing {item.name}")
    _tell(game, now, item, "goes to the stash")


def drop(game: Game, item_id: int) -> None:
    now, item = _find(game, item_id)
    game.party = inventory.drop(now, item)
    inside = listed(each.name for each in now.contents(item))
    game.label(f"dropping {item.name}")
    _tell(game, now, item, "is dropped", inside and f"with {inside} in it", routine=False)


def spend(game: Game, item_id: int) -> None:
    now, item = _find(game, item_id)
    spent = inventory.spend(item)
    game.party = now.with_items(spent)
    game.label(f"the use of {item.name}")
    outcome = "is used up" if spent.archived else f"is down to {count(spent.uses, 'use')}"
    _tell(game, now, item, outcome)


def light(game: Game, item_id: int) -> None:
    now, item = _find(game, item_id)
    if not game.campaign.has_expedition:
        raise Refusal("Light burns down in an expedition’s turns, and this campaign has none.")
    if not item.burn_minutes:
        raise Refusal(f"{item.name} gives no light.")
    if item.kind == ItemKind.CONSUMABLE:
        spend(game, item_id)
    elif item.wear != party.Wear.SOUND:
        raise Refusal(now.tell(item, f"is {item.wear}: repair comes first"))
    carrier = now.carrier(item)
    name = f"{carrier.name}’s {item.name}" if carrier else item.name
    timers.start(game, name, item.burn_minutes * 60)
    game.label(f"lighting {item.name}")


def mark(game: Game, item_id: int, name: str, on: bool) -> None:
    now, item = _find(game, item_id)
    if on and name == "heavy" and item.holder != STASH:
        raise Refusal("Only something in the stash can be a heavy load.")
    if on and name != "heavy" and not item.character_id:
        raise Refusal(f"{item.name} must be in someone’s own slots for that.")
    if getattr(item, name) != on:
        setattr(row := game.get(Item, item_id), name, on)
        game.depend_on(row, "character_id", "container_id")
        game.label(f"the change to {item.name}")
        _tell(game, now, item, MARKS[name][not on])


def log_mishap(game: Game, item_id: int, note: str = "") -> None:
    now, item = _find(game, item_id)
    game.party, event = mishaps.hit(now, item, game.campaign.rules)
    game.label(f"the mishap to {item.name}")
    game.tell(replace(event, detail=" · ".join(filter(None, (note, event.detail)))))


def repair(game: Game, item_id: int) -> None:
    """Outside a breather: in safety, between expeditions, or in the crew's Downtime."""
    expedition, crew = game.campaign.expedition, game.campaign.crew
    afoot = expedition if game.campaign.has_expedition else None
    phase = crew.phase if crew and game.campaign.has_crew else None
    if afoot and afoot.in_peril and phase != Phase.DOWNTIME:
        raise Refusal("In peril, damaged gear takes a breather, and broken gear waits for safety.")
    if phase == Phase.SCORE and not afoot:
        raise Refusal("In the middle of a Score there is no time. Repairs wait for Downtime.")
    now, item = _find(game, item_id)
    game.party, event = mishaps.repair(now, item, downtime=True)
    game.label(f"the repair of {item.name}")
    game.tell(event)
