import pytest

from rules.importers import read_tables
from tests.rules.importers.reading import clean, in_any_cells, one, rows, texts


@in_any_cells
@pytest.mark.parametrize(
    "lines",
    [
        "d66,1-3,4-6 / 1,Ash,Oak / 2,Elm,Yew",
        "d6 × d6,1-3,4-6 / 1,Ash,Oak / 2,Elm,Yew",
        ",d66,1-3,4-6 / First die,1,Ash,Oak / ,2,Elm,Yew",
        "d66,Tree / 1;1-3,Ash / 1;4-6,Oak / 2;1-3,Elm / 2;4-6,Yew",
        "d6,d6,Tree / 1,1-3,Ash / 1,4-6,Oak / 2,1-3,Elm / 2,4-6,Yew",
        "d6,d6,Tree / 1,1-3,Ash / ,4-6,Oak / 2,1-3,Elm / ,4-6,Yew",
        "d66,Tree,d66,Tree / 11-13,Ash,21-23,Elm / 14-16,Oak,24-26,Yew",
    ],
)
def test_two_dice_give_tens_and_units(cells, lines):
    draft = one(cells(*lines.split(" / ")))
    assert draft.dice == "d66"
    assert rows(draft) == [(11, 13, "Ash"), (14, 16, "Oak"), (21, 23, "Elm"), (24, 26, "Yew")]


@pytest.mark.parametrize("pair", ["{}{}", "{}-{}", "{},{}", "{}.{}", "{} {}", "{}/{}"])
def test_a_d66_list_may_part_its_digits(pair):
    every = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    draft = clean("\n".join(f"{pair.format(a, b)} Tree" for a, b in every))
    assert (draft.dice, [row.low for row in draft.rows]) == ("d66", [10 * a + b for a, b in every])


@pytest.mark.parametrize(
    ("text", "dice", "last"),
    [
        ("d4/d8,1-4,5-8\n1-2,Ash,Oak\n3-4,Elm,Yew", "1d4*10+1d8", (45, 48, "Yew")),
        ("d2/d12,1-6,7-12\n1,Ash,Oak\n2,Elm,Yew", "1d2*100+1d12", (207, 212, "Yew")),
        (",1-5,6-10\n00,Ash,Oak\n10,Elm,Yew", "1d20", (16, 20, "Yew")),
        ("d2 d8 Tree\n1 1-4 Ash\n5-8 Oak\n2 1-4 Elm\n5-8 Yew", "1d2*10+1d8", (25, 28, "Yew")),
        ("1-2\n1-3 Ash\n4-6 Oak\n3-6\n1-3 Elm\n4-6 Yew", "d66", (64, 66, "Yew")),
        ("d44 Tree\n11-24 Ash\n31-34 Oak\n41-44 Yew", "1d4*10+1d4", (41, 44, "Yew")),
        ("d666,Tree\n111-366,Ash\n411-666,Yew", "1d6*100+1d6*10+1d6", (411, 666, "Yew")),
        ("1-2 3-4 5-6\n1-3 Ash Oak Fir\n4-6 Elm Bay Yew", "d66", (65, 66, "Yew")),
    ],
)
def test_a_grid_may_be_of_any_two_dice(text, dice, last):
    draft = clean(text)
    assert (draft.dice, rows(draft)[-1]) == (dice, last)


def test_levels_along_the_top_are_columns_and_the_preview_says_so():
    first, *_ = found = read_tables("d4,1,2,3\n1-2,Rat,Orc,Ogre\n3-4,Bat,Wolf,Troll")
    assert (len(found), texts(first)) == (4, ["Rat", "Bat"])
    assert "not as a second die" in first.warnings[0]
