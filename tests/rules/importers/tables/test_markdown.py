import pytest

from rules.engine.errors import Refusal
from rules.importers import read_tables
from tests.rules.importers.reading import lines_left_out, one, rows, texts

NOTE = """\
---
tags: marsh
---
# The marsh
1. Describe the ground.
2. Ask what they do.

## Weather
|   |   |   |
|:-:|---|---|
| **d2** | **Dawn** | **Dusk** |
| **1** | Mist | Midges |
| **2** | Rain | Frost |

## Prices
| Ferry | Fare |
|---|---|
| Punt | 2 gp |

| Birds |
| - |
| Heron |
| Snipe |

^birds

## d2 Smells
- Peat
- Eels

Ask the ferryman for more.
"""


def test_a_note_gives_every_table_that_can_be_rolled():
    assert [(draft.name, texts(draft)) for draft in read_tables(NOTE)] == [
        ("Weather: Dawn", ["Mist", "Rain"]),
        ("Weather: Dusk", ["Midges", "Frost"]),
        ("Weather: all columns", ["Dawn: Mist; Dusk: Midges", "Dawn: Rain; Dusk: Frost"]),
        ("Birds", ["Heron", "Snipe"]),
        ("Smells", ["Peat", "Eels"]),
    ]


def test_every_other_line_of_a_note_is_left_out_once():
    assert lines_left_out(*read_tables(NOTE)) == [1, 2, 3, 4, 5, 6, 15, 16, 17, 18, 31]


def test_a_note_whose_only_table_has_no_rolls_says_so():
    with pytest.raises(Refusal, match="no column of rolls"):
        read_tables("| Ferry | Fare |\n|---|---|\n| Punt | 2 gp |")


@pytest.mark.parametrize(
    "text",
    [
        "d4 | Sky\n--- | ---\n1-3 | Fog\n4 | Sun",
        "> | d4 | Sky |\n> |--|--|\n> | 1-3 | Fog |\n> | 4 | Sun |",
        "| d4 | Sky |\n| 1-3 | Fog |\n| 4 | Sun |",
        "| d4 | Sky |\n|-|-|\n| 1-3 | Fog |\n\n| 4 | Sun |",
        "Roll 1d4:\n\n| | Sky |\n|-|-|\n| 1-3 || Fog |\n| 4+ | Sun",
    ],
)
def test_looser_tables_read_the_same(text):
    draft = one(text)
    assert (draft.name, draft.dice, rows(draft)) == ("Sky", "1d4", [(1, 3, "Fog"), (4, 4, "Sun")])


def test_a_table_with_no_rule_is_read_beside_the_others():
    found = read_tables("| Birds |\n|-|\n| Heron |\n\n| Fish |\n| Eel |\n| Pike |")
    assert [(each.name, texts(each)) for each in found] == [
        ("Birds", ["Heron"]),
        ("Fish", ["Eel", "Pike"]),
    ]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("**Big** _grey_ ***wolves***", "Big grey wolves"),
        ("**Big *grey* wolves**", "Big grey wolves"),
        (
            "2d4*10 gnats and 1d6*5 flies in a bog_hole",
            "2d4*10 gnats and 1d6*5 flies in a bog_hole",
        ),
        ("[Ghoul](bestiary.md) or [[Undead#Wight\\|a wight]]", "Ghoul or a wight"),
        ("`dice: 1d4` [[Crow|crows]]", "1d4 crows"),
        ("`dice: [[Marsh#^birds]]` eggs", "[[birds]] eggs"),
        ("Salt &amp; <b>iron</b><br>twice", "Salt & iron\ntwice"),
        ("<script>alert(1)</script>", "<script>alert(1)</script>"),
    ],
)
def test_markup_becomes_plain_text(cell, text):
    assert texts(one(f"| d1 | Result |\n|-|-|\n| 1 | {cell} |")) == [text]
