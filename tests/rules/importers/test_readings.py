"""Amounts, loot and stat lines as people write them."""

from random import Random

import pytest

from rules.engine.creatures import Creature
from rules.engine.house_rules import HouseRules
from rules.engine.library import stat_line, tables
from rules.engine.roller import Roller
from rules.engine.words import singular
from rules.importers import read_tables
from rules.importers.party.gear import ItemDraft
from rules.importers.party.gear_list import coins_in, read_gear
from rules.importers.party.loot_dice import roll_amounts
from rules.importers.party.shop_list import read_ware
from rules.importers.stat_lines import read_chapter
from tests.rules import cases
from tests.rules.importers.reading import texts

CASES = cases.load("readings")


class Highest(Random):
    def randint(self, low, high):
        return high


def summary(creature):
    attacks = [{"name": each.name, "dice": list(each.dice)} for each in creature.attacks]
    numbers = {"guard": creature.guard, "armor": creature.armor, "saves": list(creature.saves)}
    return {"name": creature.name, **numbers, "attacks": attacks}


@pytest.mark.parametrize("case", CASES["creatures"], ids=lambda case: case["read"][0]["name"])
def test_creatures_are_read(case):
    readings, left_out = read_chapter(case["input"])
    assert ([summary(each.creature) for each in readings], left_out) == (case["read"], [])


@pytest.mark.parametrize(
    ("text", "line", "warning"),
    [
        ("Imp: 4 HP, 12 Might, 9 Grace, 7 Wits", "4 Guard, 12 STR, 9 DEX, 7 WIL", "as its saves"),
        ("Imp\nHP 4, Body 12, Mind 9, Will 7", "4 Guard, 12 STR, 9 DEX, 7 WIL", "as its saves"),
        (
            "Imp: 4 HP, Might 12, bite (d6)",
            "4 Guard, 10 STR, 10 DEX, 10 WIL, bite (d6)",
            "not read",
        ),
        ("Imp\nSmall and Cruel\n4 HP, 9 STR", "4 Guard, 9 STR, 10 DEX, 10 WIL", "above, “Imp”"),
        (
            "Wolf\nArmor Class 13\nHit Points 11 (2d8 + 2)\nActions\nBite. Melee Weapon Attack: "
            "+4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) piercing damage.",
            "11 Guard, 10 STR, 10 DEX, 10 WIL, Bite (d4)",
            "another family",
        ),
    ],
)
def test_a_doubtful_reading_says_so(text, line, warning):
    [reading] = read_chapter(text).readings
    assert stat_line.write(reading.creature) == line
    assert warning in reading.warnings[0]


@pytest.mark.parametrize(
    "text", [CASES["unread"][0]["input"], "Bog rat: 2 HP, 6 STR\nOgre: 7 KP, 13 STR, 9 DEX, 4 WIL"]
)
def test_a_stat_line_that_is_not_read_is_named(text):
    [rat], [left_out] = read_chapter(text)
    assert (rat.creature.name, rat.creature.notes) == ("Bog rat", "")
    assert "7 KP" in left_out


def test_a_campaigns_names_for_the_saves_are_read_in_any_order():
    line = stat_line.with_usual_saves("3 HP, nerve 7, 12 Will", ["Will", "Grace", "Nerve"])
    assert stat_line.read(line, "Imp").creature.saves == (12, 10, 7)


@pytest.mark.parametrize("case", CASES["tables"], ids=lambda case: next(iter(case["read"])))
def test_folded_tables_stay_apart(case):
    assert {draft.name: texts(draft) for draft in read_tables(case["input"])} == case["read"]


def loot(text):
    items = read_gear(roll_amounts(text, Roller(Highest()))[0])
    return sum(map(coins_in, items)), [item for item in items if not coins_in(item)]


@pytest.mark.parametrize("case", CASES["loot"], ids=lambda case: case["input"])
def test_loot_and_wares_are_read(case):
    if "as" in case:
        wares = map(read_ware, case["input"].splitlines())
        assert [{"name": ware.name, "price": price} for ware, price in wares] == case["items"]
    else:
        coins, items = loot(case["input"])
        assert coins == (18 if case["input"] == "3d6 gp" else case["coins"])
        for item, wanted in zip(items, case["items"], strict=True):
            assert {field: getattr(item, field) for field in wanted} == wanted


@pytest.mark.parametrize(
    ("text", "coins", "names"),
    [
        ("A rope and 20 gp.", 20, ["Rope"]),
        ("a rope, a mirror, 1,200 gold pieces", 1_200, ["Rope", "Mirror"]),
        ("A pouch of 2d6x10gp, and two daggers", 120, ["Dagger", "Dagger"]),
        ("A tin box with twelve coins", 12, ["Tin box"]),
        ("- 1d2 gems (50 gp each)\n- 1.500 gp", 1_500, ["Gem", "Gem"]),
        ("A bow and 20 arrows", 0, ["Bow", "Arrows"]),
        ("Flint and steel", 0, ["Flint and steel"]),
        ("Jade frog, 50 gp", 0, ["Jade frog"]),
        ("Spear, d8 damage", 0, ["Spear"]),
        ("Two handed sword", 0, ["Two handed sword"]),
        ("Mace, 1d8 crushing", 0, ["Mace, 1d8 crushing"]),
        ("Ten foot pole", 0, ["Ten foot pole"]),
    ],
)
def test_a_line_of_loot_may_hold_coins_and_things(text, coins, names):
    found, items = loot(text)
    assert (found, [item.name for item in items]) == (coins, names)


def test_a_thing_keeps_its_value_and_only_a_load_is_heavy():
    potion, crossbow = loot("Potion (2 uses), worth 50 gp\nCrossbow (heavy)")[1]
    assert (potion.uses, potion.value, crossbow.heavy, crossbow.notes) == (2, 50, False, "heavy")


def test_a_ware_says_how_many_it_holds():
    known = [ItemDraft("Arrows", "consumable", max_uses=6)]
    ware, price = read_ware("Arrows (quiver of 20) 5 gp", known)
    assert (ware.name, ware.max_uses, price) == ("Arrows", 20, 5)


def met(text, *names, extras=0):
    row = tables.Row(1, 1, text, creatures=tuple(map(Creature, names)))
    arrival = tables.meet(row, extras, HouseRules(), Roller(Highest()))
    return arrival.text, {creature.name: number for creature, number in arrival.groups}


@pytest.mark.parametrize("case", CASES["encounter_rows"], ids=lambda case: case["text"])
def test_as_many_come_as_a_row_says(case):
    highest = {"the 2d4": 8, "the 1d6": 6}
    come = {name: highest.get(number, number) for name, number in case["come"].items()}
    assert met(case["text"], *case["creatures"])[1] == come


@pytest.mark.parametrize(
    ("text", "told", "come"),
    [
        ("Three hooded men", "Three hooded men", {"Hooded man": 3}),
        ("Asleep here: a dozen large, gray wolves", None, {"Wolf": 12}),
        ("A troll guarding 2d6 gems", "A troll guarding 12 gems", {"Troll": 1}),
        ("Three days old tracks lead to a troll", None, {"Troll": 1}),
        ("Goblins (1d4) and wolves (2)", "Goblins (4) and wolves (2)", {"Goblin": 4, "Wolf": 2}),
        ("Two ogres drive d6 rats", "Two ogres drive 6 rats", {"Rat": 6, "Ogre": 2}),
    ],
)
def test_the_sentence_and_the_card_agree(text, told, come):
    assert met(text, *come) == (told or text, come)


def test_a_stat_line_in_a_row_is_named_for_one_of_the_pack():
    assert met("A pack of 2d4 hounds (3 HP, 8 STR, bite (d6))")[1] == {"Hound": 8}


@pytest.mark.parametrize(
    ("several", "one"),
    [("wolves", "wolf"), ("Knives", "Knife"), ("axes", "axe"), ("foxes", "fox"), ("omen", "omen")],
)
def test_a_plural_is_made_singular(several, one):
    assert singular(several) == one
