import json
from random import Random

import pytest

from rules.engine import dice
from rules.engine.errors import Refusal
from rules.engine.roller import Roller, read_faces
from tests.rules.builders import script

D20 = dice.parse("d20")


@pytest.mark.parametrize("typed", ["1 3 3", "1,3,3", "133", " 1, 3, 3\n", "1-3-3", "[1; 3; 3]"])
def test_typed_faces_read_alike(typed):
    assert read_faces(typed) == (1, 3, 3)


@pytest.mark.parametrize(("typed", "stray"), [("1 7", "7"), ("10", "0"), ("1 x", "x"), (",", ",")])
def test_what_no_d6_shows_is_refused_by_name(typed, stray):
    with pytest.raises(Refusal, match=f"not “{stray}”"):
        read_faces(typed)


def test_typing_nothing_leaves_the_roll_to_chance():
    assert script({"pool": read_faces("  ")}).faces("pool", 4) == script().faces("pool", 4)


def test_the_wrong_number_of_faces_is_refused():
    with pytest.raises(Refusal, match="takes 3 dice, and you typed 2"):
        script({"pool": [1, 3]}).faces("pool", 3)


def test_a_total_that_the_dice_cannot_reach_is_refused():
    with pytest.raises(Refusal, match="cannot show 21"):
        script({"slot": 21}).total("slot", D20)


def test_a_given_total_of_0_is_not_rolled_again():
    assert script({"n": 0}).total("n", dice.parse("1d100-1")) == 0


def test_a_lot_is_given_as_the_character_and_not_as_a_place_in_line():
    assert script({"victim": 2}).pick("victim", [2, 7, 9]) == 2


def test_a_lot_given_to_someone_who_has_left_is_drawn_again():
    assert script({"victim": 2}).pick("victim", [7, 9]) in (7, 9)


def test_stored_rolls_replay_the_same_under_any_luck():
    def ask(roller):
        inner = roller.at("inventory").at(0)
        return roller.faces("pool", 6), inner.pick("victim", range(50)), inner.total("slot", D20)

    first = script()
    answers = ask(first)
    assert set(first.rolled) == {"pool", "inventory/0/victim", "inventory/0/slot"}
    assert ask(Roller(Random(1), json.loads(json.dumps(first.rolled)))) == answers
