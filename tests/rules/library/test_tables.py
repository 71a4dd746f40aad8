from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import dice
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.library import tables
from rules.engine.library.tables import Row
from tests.rules.builders import JEWELSEA, script, table


def arrive(text, appearing="", given=None, extras=0, rules=JEWELSEA):
    return tables.meet(Row(1, 1, text, appearing), extras, rules, script(given)).text


@pytest.mark.parametrize(("total", "found"), [(1, "A"), (2, "A"), (3, "AB"), (4, "B"), (5, "")])
def test_ruling_overlapping_rows_all_apply(total, found):
    _, rows = table("d6", Row(1, 3, "A"), Row(3, 4, "B")).roll(script({"row": total}))
    assert "".join(row.text for row in rows) == found


def test_overlapping_rows_are_told_as_separate_sentences():
    assert tables.tell([Row(1, 1, "Fog"), Row(1, 1, "Rain")], script()) == "Fog. Also: Rain"


@pytest.mark.parametrize("text", ["2d6", "d66", "2d4x10", "1d4x10+1d3", "1d6-1d4x2", "2d6kl1", "7"])
def test_a_tables_outcomes_are_every_sum_of_its_terms(text):
    parsed = dice.parse(text)
    shown = ([total * term.factor for total in term.totals] for term in parsed.terms)
    assert tables.outcomes(parsed) == sorted({sum(each) for each in product(*shown)})


def test_a_table_spans_10000_results_at_most():
    assert tables.table_dice("d10000").high == 10_000
    with pytest.raises(Refusal, match="10,000 results at most"):
        tables.table_dice("2d10000")


@pytest.mark.parametrize(
    ("text", "given", "told"),
    [
        ("It rains for 1d4 hour(s)", {"0/13:1d4": 3}, "It rains for 3 hours"),
        ("1d4 rat(s), 1d6 leech(es)", {"0/0:1d4": 1, "0/12:1d6": 5}, "1 rat, 5 leeches"),
        ("1d4 rat(s), 1d6 leech(es)", {"0/0:1d4": 2, "0/12:1d6": 1}, "2 rats, 1 leech"),
        ("Coin(s): 1d6", {"0/9:1d6": 4}, "Coins: 4"),
        ("1d6-2 coin(s)", {"0/0:1d6-2": -1}, "0 coins"),
        ("<b>3</b> {doors} \\1", {}, "<b>3</b> {doors} \\1"),
    ],
)
def test_a_row_is_told_with_its_dice_rolled_and_its_nouns_agreeing(text, given, told):
    assert tables.tell([Row(1, 1, text)], script(given)) == told


def test_dice_in_a_sign_are_rolled():
    row = Row(1, 1, "Wolves", sign="1d4 track(s)")
    assert tables.signs([row], script({"0/0:1d4": 2})) == "2 tracks"


@pytest.mark.parametrize(
    ("text", "appearing"),
    [
        ("1d8 + 2 rats", "1d8+2"),
        ("3 bandits", "3"),
        ("A ghoul", "1"),
        ("A ghoul with 2d6 coins", "1"),
        ("10-foot worm", "1"),
    ],
)
def test_ruling_a_row_with_no_number_appearing_uses_what_it_opens_with_or_1(text, appearing):
    assert str(tables.appearing(Row(1, 1, text))) == appearing


@pytest.mark.parametrize(
    ("text", "number", "told"),
    [
        ("1d6 leech(es)", 1, "1 leech"),
        ("1d6 leech(es)", 4, "4 leeches"),
        ("A band of d6 thug(s)", 4, "A band of 4 thugs"),
        ("2d8 rats", 4, "4 rats"),
        ("Goblins", 4, "4 × Goblins"),
        ("Goblins", 1, "1 × Goblins"),
    ],
)
def test_the_number_appearing_takes_the_spot_of_the_dice(text, number, told):
    assert arrive(text, "1d6", {"appearing/0:1d6": number}) == told


def test_an_encounters_other_dice_are_rolled_too():
    given = {"appearing/0:1d4": 1, "17:3d6": 12}
    assert arrive("1d4 thug(s) with 3d6 coin(s)", given=given) == "1 thug with 12 coins"


def test_a_lone_creature_is_counted_only_when_it_has_company():
    assert [arrive("Troll(s)", extras=n) for n in (0, 1)] == ["Troll", "2 × Trolls"]


@pytest.mark.parametrize(
    ("text", "told"), [("1 jailer(s)", "1 jailer"), ("1d3 leech(es)", "1d3 leeches")]
)
def test_what_is_waiting_is_plural_if_there_can_be_several(text, told):
    assert tables.foretell(Row(1, 1, text)) == told


def test_a_number_appearing_is_at_least_1():
    assert arrive("1d6-2 rat(s)", given={"appearing/0:1d6-2": -1}) == "1 rat"


def test_ruling_an_extra_adds_one_monster():
    assert arrive("2d4 rats", given={"appearing/0:2d4": 5}, extras=2) == "7 rats"


def test_house_rule_an_extra_adds_another_roll_of_the_number_appearing():
    given = {"appearing/0:2d4": 5, "appearing/1:2d4": 8, "appearing/2:2d4": 2}
    rules = HouseRules(extras_roll_again=True)
    assert arrive("2d4 rats", given=given, extras=2, rules=rules) == "15 rats"


@given(st.lists(st.sampled_from(["1d6", "d%", "3", "rat(s)", "+", "0d0", "×"]) | st.text()))
def test_any_row_can_be_told_and_met(words):
    row = Row(1, 1, " ".join([*words, "at the end"]))
    assert tables.tell([row], script()).endswith("at the end")
    assert tables.meet(row, 1, JEWELSEA, script()).text.endswith("at the end")
