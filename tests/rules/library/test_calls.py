"""Tables that call tables."""

from dataclasses import replace
from random import Random

import pytest

from rules.engine import dice
from rules.engine.creatures import Creature
from rules.engine.errors import Refusal
from rules.engine.library import calls, links, tables
from rules.engine.library.tables import RollTable, Row
from rules.engine.roller import Roller
from tests.rules.builders import JEWELSEA

GHOUL, RAT = Creature("Ghoul", 4), Creature("Rat", 1)
GHOULS = Row(1, 1, "2d4 ghoul(s)", "2d4", "gnawed bones", "They fear bells.", (GHOUL,))


def library(**rows):
    """The first table. Each has a row for each total, given as its text or whole."""
    found = {}
    for pk, (name, listed) in enumerate(rows.items(), 1):
        whole = (Row(0, 0, each) if isinstance(each, str) else each for each in listed)
        numbered = tuple(replace(row, low=n, high=n) for n, row in enumerate(whole, 1))
        rolled_with = dice.parse(f"1d{len(listed)}")
        found[links.key(name)] = RollTable(
            name, rolled_with, numbered, pk, lambda name: found.get(links.key(name))
        )
    return next(iter(found.values()))


def told(table, seed=0, **given):
    roller = Roller(Random(seed), given)
    rows, detail = calls.roll(table, roller)
    return tables.tell(rows, roller), detail, roller


def met(table, extras=0):
    roller = Roller(Random(3))
    return [tables.meet(row, extras, JEWELSEA, roller) for row in calls.roll(table, roller)[0]]


def test_each_link_is_rolled_in_its_place_and_each_roll_is_shown():
    spells = library(
        Spells=["[[effects]] [[Forms]], once"], Effects=["Burning."] * 2, Forms=["Eye"]
    )
    text, detail, roller = told(spells)
    assert text == "Burning Eye, once"
    assert detail in ("Spells · Effects, 1d2: 1", "Spells · Effects, 1d2: 2")
    assert [ask["label"] for ask in roller.asked.values()] == ["Effects"]


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("[[3 x Gems]]", "Opal. Also: Opal. Also: Opal"),
        ("A box: [[2 x Gems]]", "A box: Opal; Opal"),
        ("A box: [[1d1+1 x Gems]]", "A box: Opal; Opal"),
        ("A box: [[1d1-1 x Gems]]", "A box: nothing"),
    ],
)
def test_a_link_is_rolled_as_often_as_it_says(row, text):
    assert told(library(Loot=[row], Gems=["Opal"]))[0] == text


def test_a_missing_table_is_named_and_the_rest_is_told():
    text, detail, _ = told(library(Loot=["1d1 coin(s) and [[Gems]]"]))
    assert (text, detail) == ("1 coin and [Gems]", "Loot · no table is named “Gems”")


def test_a_table_may_call_itself_if_that_can_end():
    omens = library(Omens=["Crow"] * 5 + ["[[2 x Omens]]"])
    assert told(omens, row=6)[0].startswith("Crow. Also: Crow")


def chain(length):
    return library(**{f"T{n}": [f"[[T{n + 1}]]"] for n in range(length)}, **{f"T{length}": ["End"]})


def test_links_go_as_deep_as_is_stated():
    assert told(chain(calls.MAX_DEPTH))[0] == "End"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (library(A=["[[B]]"], B=["x [[9 x C]]"], C=["[[B]]"]), "in a loop: B → C → B"),
        (chain(calls.MAX_DEPTH + 1), "12 deep"),
        (library(A=["[[999999 x B]]"], B=["x"]), "100 rolls"),
        (library(A=["So: [[50 x B]]"], B=["x" * 9_000]), "10,000 characters"),
    ],
)
def test_links_that_run_away_are_refused_but_never_stop_a_turn(table, cause):
    with pytest.raises(Refusal, match=cause):
        told(table)
    rows, detail = calls.consult(table, Roller(Random(0)))
    assert not rows
    assert cause in detail


def test_changing_one_roll_leaves_every_other_number():
    loot = library(
        Loot=["[[Gems]], [[Gems]] and 1d1000 coins"], Gems=["1d1000 opals", "A much longer tiara"]
    )
    first, second = "calls/0/0/2:1d2/0/row", "calls/0/1/2:1d2/0/row"
    text, _, roller = told(loot, **{first: 1, second: 1})
    again = told(loot, 1, **roller.rolled | {first: 2})[0]
    assert again == "A much longer tiara," + text.partition(",")[2]


@pytest.mark.parametrize("row", ["[[Undead]]", "In the dark, a patrol of [[Undead]]"])
def test_a_called_encounter_keeps_its_creatures_number_sign_and_note(row):
    table = library(Crypt=[row], Undead=[GHOULS])
    (plain,), (more,) = met(table), met(table, extras=2)
    assert more.groups == ((GHOUL, plain.number + 2),)
    assert more.text == row.replace("[[Undead]]", f"{more.number} ghouls")
    assert more.note == "They fear bells."
    assert calls.roll(table, Roller(Random(0)))[0][0].sign == "gnawed bones"


def test_a_row_can_count_what_it_calls():
    (arrival,) = met(library(Crypt=["3 [[Vermin]]s"], Vermin=[Row(1, 1, "rat", creatures=(RAT,))]))
    assert (arrival.text, arrival.groups) == ("3 rats", ((RAT, 3),))


def test_two_called_encounters_each_bring_their_own():
    vermin = ["5 rats (1 HP, STR 4, bite (d4))"]
    (arrival,) = met(
        library(Crypt=["[[Undead]] eating [[Vermin]]"], Undead=[GHOULS], Vermin=vermin)
    )
    (ghoul, ghouls), (rat, rats) = arrival.groups
    assert (ghoul, rat.name, rats) == (GHOUL, "Rat", 5)
    assert arrival.text == f"{ghouls} ghouls eating 5 rats"


def test_a_link_in_a_note_stays_in_the_note():
    table = library(Crypt=[Row(1, 1, "A chest", note="Trapped: [[Traps]]")], Traps=["gas"])
    (row,), _ = calls.roll(table, Roller(Random(0)))
    assert (row.text, row.note) == ("A chest", "Trapped: gas")


@pytest.mark.parametrize("row", ["Wolves, bite (d8)", "2d1 wolves, bite (d8)"])
def test_damage_dice_stay_dice(row):
    (arrival,) = met(library(Wood=[row]))
    assert arrival.text.endswith("olves, bite (d8)")
    assert told(library(Wood=["[[Beasts]]!"], Beasts=[row]))[0].endswith("bite (d8)!")
