import re
import tomllib
from importlib.resources import files

import pytest

from rules.engine import dice
from rules.engine.crew.action_roll import Result
from rules.engine.library import tables
from rules.engine.library.stat_line import read_attacks
from rules.engine.library.tables import Row
from rules.engine.party import Item, ItemKind, inventory
from rules.engine.party.sheet import sheet
from tests.rules.builders import BRAM, JEWELSEA, party_of, script


def load(path):
    return tomllib.loads(files("rules").joinpath(f"data/{path}.toml").read_text("utf-8"))


def rows(table):
    assert table["rows"]
    return [Row(**row | {"creatures": ()}) for row in table["rows"]]


def gear(*, only=""):
    return [
        Item(
            number, **{key: value for key, value in entry.items() if key not in ("in_kit", "price")}
        )
        for number, entry in enumerate(load("gear")["gear"], start=1)
        if not only or entry.get(only)
    ]


@pytest.fixture(params=["dungeon", "cave", "forest", "coast"])
def environment(request):
    return load(f"environments/{request.param}")


@pytest.mark.parametrize("name", ["events", "encounters"])
def test_a_table_has_12_or_more_different_rows_and_one_for_every_roll(environment, name):
    table = environment[name]
    covered = [total for row in rows(table) for total in range(row.low, row.high + 1)]
    assert covered == tables.outcomes(tables.table_dice(table["dice"]))
    assert len({row.text for row in rows(table)}) >= 12


def test_a_grind_order_is_four_or_five_words(environment):
    order = environment["grind_order"]
    assert len(set(order)) == len(order) in (4, 5)
    assert all(re.fullmatch("[A-Z][a-z]+", condition) for condition in order)


def test_an_event_is_told_as_one_short_sentence_with_no_dice_left(environment):
    for row in rows(environment["events"]):
        told = tables.tell([row], script())
        assert re.fullmatch(r"[A-Z][^.()]{20,110}\.", told)
        assert not list(dice.find(told))


def test_an_encounter_reads_right_for_one_and_for_many(environment):
    for row in rows(environment["encounters"]):
        each = tables.appearing(row)
        assert row.text.startswith(f"{row.appearing} ")
        assert each.low >= 1
        assert len(re.findall(r"\w\(e?s\)", row.text)) == 1
        for extras in (0, 1):
            told = tables.meet(
                row, extras, JEWELSEA, script({f"appearing/0:{each}": each.low})
            ).text
            assert re.fullmatch(rf"{each.low + extras} [a-z][^.()]+", told)
            assert not re.search(r"\b(its?|they|their|them)\b", told)


def test_a_sign_follows_a_colon_and_does_not_name_its_creature(environment):
    for row in rows(environment["encounters"]):
        creature = re.search(r"(\w+)\(e?s\)", row.text)[1]
        assert re.fullmatch(r"[a-z][^.]+", row.sign)
        assert creature not in row.sign


def test_gear_has_just_the_numbers_and_marks_that_its_kind_uses():
    assert len({item.name for item in gear()}) == len(gear()) >= 40
    for item in gear():
        kind = ItemKind(item.kind)
        assert (item.max_uses > 0) == (kind is ItemKind.CONSUMABLE)
        assert (item.capacity > 0) == (kind is ItemKind.CONTAINER)
        assert (item.value > 0) == (kind is ItemKind.TREASURE)
        assert item.max_uses or not (item.is_ration or item.burn_minutes)
        assert item.capacity or not item.is_sack


def test_the_starting_kit_feeds_and_lights_a_new_character_and_leaves_them_unencumbered():
    kit, party = gear(only="in_kit"), party_of(BRAM)
    for item in kit:
        party = inventory.give(party, item, BRAM.id)
    assert any(item.is_ration for item in kit)
    assert any(item.burn_minutes for item in kit)
    assert (sheet(party, BRAM).filled, sheet(party, BRAM).burden) == (len(kit), "")


def test_the_friction_events_table_has_all_30_cells():
    operations = load("crew")["operations"]
    names = [operation["name"] for operation in operations]
    assert names == ["Assault", "Deception", "Science", "Social", "Stealth", "Transport"]
    assert len({operation[result] for operation in operations for result in Result}) == 30


def test_the_crew_has_four_kinds_of_upkeep_and_words_for_any_entropy():
    crew = load("crew")
    assert len(set(crew["upkeep"])) == 4
    assert [effect["level"] for effect in crew["entropy"] if effect["text"]] == [0, 1, 3, 4]


def test_each_encounter_has_a_creature_of_its_name_with_an_attack_and_more_than_numbers(
    environment,
):
    bestiary = load(f"bestiary/{environment['name'].lower()}")["creatures"]
    for row, creature in zip(environment["encounters"]["rows"], bestiary, strict=True):
        assert row["creatures"] == [creature["name"]]
        assert f"{creature['name'].lower()}(" in row["text"]
        assert ", ".join(map(str, read_attacks(creature["attacks"]))) == creature["attacks"] != ""
        assert len(creature["notes"]) > 60


def test_the_reaction_table_opens_each_row_with_its_one_word():
    opening = [(row.low, row.high, row.text.split(":")[0]) for row in rows(load("tables/reaction"))]
    words = ["Attacks", "Wary", "Unsure", "Open", "Friendly"]
    assert opening == list(zip([2, 3, 6, 9, 12], [2, 5, 8, 11, 12], words, strict=True))
