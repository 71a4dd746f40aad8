"""Small parties, gear and scripted dice for the engine's tests."""

from dataclasses import replace
from random import Random

from rules.engine import dice, procedures
from rules.engine.expedition import turn
from rules.engine.house_rules import HouseRules
from rules.engine.library.tables import Environment, RollTable, Row
from rules.engine.party import Character, Holder, Item, ItemKind, Party
from rules.engine.party.friction import Friction
from rules.engine.party.sheet import load, sheet
from rules.engine.pool import Draft
from rules.engine.roller import Roller

BRAM = Character(1, "Bram")
WREN = Character(2, "Wren")
TAM = Character(3, "Tam")
ISOLDE = Character(4, "Isolde")

JEWELSEA = HouseRules()
FEAR_THE_DARK = HouseRules(draft=Draft.FEAR_THE_DARK)

ROPE = Item(11, "Rope")
KNIFE = Item(12, "Knife")
STAFF = Item(13, "Staff")
SPEAR = Item(14, "Spear", size=2)
PLATE = Item(15, "Plate", size=3, is_armor=True)
WHISTLE = Item(16, "Whistle", size=0)
RATIONS = Item(17, "Rations", ItemKind.CONSUMABLE, uses=3, max_uses=3, is_ration=True)
IDOL = Item(18, "Idol", ItemKind.TREASURE, value=255, worth=255)
SACK = Item(19, "Sack", ItemKind.CONTAINER, capacity=5, is_sack=True)
POUCH = Item(20, "Pouch", ItemKind.CONTAINER, capacity=2)
STATUE = Item(21, "Statue", heavy=True, spot="hauled")


def holder(owner):
    """A character's own slots, or a container's."""
    is_character = isinstance(owner, Character)
    return Holder(character_id=owner.id) if is_character else Holder(container_id=owner.id)


def held(item, owner, offset=0, **changes):
    where = holder(owner)
    changes |= {"character_id": where.character_id, "container_id": where.container_id}
    return replace(item, offset=offset, **changes)


def stones(owner, offsets):
    """One-slot things to take up room, named for the offsets where they start."""
    return [held(Item(100 * owner.id + n, f"Stone {n}"), owner, n) for n in offsets]


def party_of(*members):
    """Characters and items, in any order. An item that is not `held` is in the stash."""
    return Party(
        {each.id: each for each in members if isinstance(each, Character)},
        {each.id: each for each in members if isinstance(each, Item)},
    )


def layout(party, character=BRAM):
    """What the d20 would find: each filled slot's number and the name of its item."""
    slots = sheet(party, party.characters[character.id]).slots
    return {slot.number: slot.item.name for slot in slots if slot.item}


def table(rolled_with, *rows):
    return RollTable("Crypt", dice.parse(rolled_with), rows)


CRYPT = Environment(
    events=table("1d2", Row(1, 1, "A door slams"), Row(2, 2, "Water rises 1d4 inch(es)")),
    encounters=table(
        "1d2",
        Row(1, 1, "2d4 ghoul(s)", "2d4", "gnawed bones"),
        Row(2, 2, "1d6 rat(s)", "1d6", "droppings"),
    ),
    grind_order=("Hungry", "Weary"),
)


def script(given=None):
    return Roller(Random(0), given=given or {})


def scene_of(*members, environment=CRYPT, spoor=None):
    return turn.Scene(party_of(*members), environment, spoor=spoor)


def take(scene, rules, roller, breather=False):
    """One turn, from the engine's steps that `actions.expedition.checks` calls."""
    procedure = procedures.of(rules, scene.memory, turn.base(scene.party, rules, scene.friction))
    if breather:
        procedure = procedure.breathe(in_peril=True)
    roll = turn.throw(procedure, roller)
    scene, events = turn.play_out(procedure, roll, scene, roller)
    return scene, roll, events


def play(scene, faces, given=None, rules=JEWELSEA):
    """The scene and the events after a turn whose pool was just large enough to roll `faces`."""
    roller = script({"pool": faces, **(given or {})})
    scene, _, events = take(replace(scene, pool=len(faces) - 1), rules, roller)
    return scene, events


def texts(events):
    return [event.text for event in events]


def by_result(found):
    """Each result with its extras, where no two faces bring the same."""
    return {each.result: each.extras for each in found}


def matches(rules, faces):
    return by_result(procedures.of(rules).read(tuple(faces)))


def base_friction(party):
    """Its reasons under the second draft, a die each."""
    return list(Friction().base(load(party)).reasons)
