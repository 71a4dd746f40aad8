import json
from dataclasses import replace

import pytest

from rules.engine import dice
from rules.engine.library.tables import RollTable, Row
from rules.importers import read_tables
from rules.importers.tables.export import to_csv, to_markdown
from tests.rules.importers.reading import texts

GEMS_ID = "Gm12Gm12Gm12Gm12"


def note(cell):
    gems = "| Rare gems |\n|-|\n| Jade |\n| Onyx |\n\n^stones"
    return f"| d2 | Loot |\n|-|-|\n| 1 | Dust |\n| 2 | {cell} |\n\n{gems}"


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("`dice: [[#^stones]]`", "[[Rare gems]]"),
        ("`dice: [[Loot^stones]]` in a box", "[[Rare gems]] in a box"),
        ("`dice: 1d4+1[[Loot#^stones]]\\|nodice`", "[[1d4+1 x Rare gems]]"),
        ("`dice: 2[[#^stones]]` `dice: [[#^stones]]`", "[[2 x Rare gems]] [[Rare gems]]"),
        ("[[3 x rare gems]]", "[[3 x Rare gems]]"),
    ],
)
def test_a_link_in_a_note_finds_its_table_by_block_id_or_name(written, text):
    loot, _ = read_tables(note(written))
    assert (texts(loot), loot.warnings) == (["Dust", text], ())


def test_a_link_may_name_one_column_of_a_table():
    folk = "# Folk\n| d2 | Look | Job |\n|-|-|-|\n| 1 | Tall | Cook |\n| 2 | Bent | Spy |\n^folk"
    loot, *_ = read_tables(note("`dice: [[#^folk]]|Job`") + f"\n\n{folk}")
    assert texts(loot)[1] == "[[Folk: Job]]"


@pytest.mark.parametrize(
    ("written", "text", "warning"),
    [
        ("`dice: [[#^Furs]]`", "[[Furs]]", "no table for the link to “Furs”"),
        ("`dice: [[#^RaerGems]]`", "[[Rare gems]]", "“RaerGems” was taken to mean Rare gems"),
        ("`dice: [[#^old-coins]]`", "[[Old coins]]", "taken to mean Old coins"),
        ("`dice: [[#^loots]]`", "[[loots]]", "no table for the link to “loots”"),
        ("[[Goblin]] teeth", "Goblin teeth", "plain words, since no table has the name: “Goblin”"),
    ],
)
def test_a_link_to_no_table_is_kept_or_guessed_at_and_the_preview_says_which(
    written, text, warning
):
    loot, _ = read_tables(note(written), known=["Old coins"])
    assert texts(loot)[1] == text
    assert warning in loot.warnings[0]


def test_a_tap_points_a_link_at_a_table_with_a_near_name():
    text, known = "1 Dust\n2 [[2 x Weapon]]", ["Weapon items"]
    question = read_tables(text, known=known)[0].questions[-1]
    [draft] = read_tables(text, known=known, answers={question.key: "Weapon items"})
    assert (texts(draft)[1], draft.warnings) == ("[[2 x Weapon items]]", ())


def test_a_table_that_is_called_gets_a_name_of_its_own():
    found = read_tables(note("`dice: [[#^more]]`") + "\n\n| Rare gems |\n|-|\n| Opal |\n^more")
    assert [draft.name for draft in found] == ["Loot", "Rare gems", "Rare gems (2)"]
    assert texts(found[0])[1] == "[[Rare gems (2)]]"


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"type": 1, "collection": "RollTable", "resultId": GEMS_ID, "text": "Old"}, "[[Gems]]"),
        ({"type": "document", "documentUuid": f"RollTable.{GEMS_ID}"}, "[[Gems]]"),
        ({"text": f"A bag of @UUID[RollTable.{GEMS_ID}]{{stones}}"}, "A bag of [[Gems]]"),
        ({"text": "[[1d4]] x @RollTable[Gems]"}, "[[1d4 x Gems]]"),
        ({"text": "@UUID[Compendium.a.b.RollTable.Zz99Zz99Zz99Zz99]{Coins}"}, "[[Coins]]"),
    ],
)
def test_a_foundry_result_may_be_or_hold_another_table(result, text):
    gems = {"_id": GEMS_ID, "name": "Gems", "results": [{"range": [1, 1], "text": "Jade"}]}
    pack = json.dumps([{"name": "Loot", "results": [{"range": [1, 1]} | result]}, gems])
    loot, _ = read_tables(pack, known=["Coins"])
    assert (texts(loot), loot.warnings) == ([text], ())


@pytest.mark.parametrize("roll", ["[[2d6]] rats", "[[/r 2d6]]{rats}", "2d6 @UUID[Actor.a1]{rats}"])
def test_an_inline_roll_in_a_list_is_dice_and_no_link(roll):
    [draft] = read_tables(f"1,Dust\n2,{roll}")
    assert (texts(draft)[1], draft.warnings) == ("2d6 rats", ())


LOOT = RollTable("Loot", dice.parse("d2"), (Row(1, 1, "[[1d4 x Gems]]"), Row(2, 2, "[[Coins]]")))
GEMS = RollTable("Gems", dice.parse("d2"), (Row(1, 1, "Jade"), Row(2, 2, "Two: [[2 x Gems]]")))


def test_a_markdown_export_holds_the_tables_that_it_calls_as_obsidian_links_them():
    written = to_markdown(replace(LOOT, find={"Gems": GEMS}.get), "loot")
    assert "| 1 | `dice: 1d4[[loot#^gems-1]]` |\n| 2 | `dice: [[Coins]]` |" in written
    assert [draft.table for draft in read_tables(written)] == [LOOT, GEMS]


def test_a_csv_export_keeps_its_links_to_the_gms_tables():
    [draft] = read_tables(to_csv(LOOT), known=["Gems", "Coins"])
    assert (draft.table, draft.warnings) == (LOOT, ())


@pytest.mark.parametrize("link", ["[](Note.md#^stones)", "[gems](My%20note.md#%5Estones)"])
def test_a_roll_on_a_markdown_link_is_a_link(link):
    loot, _ = read_tables(note(f"`dice: {link}`"))
    assert (texts(loot), loot.warnings) == (["Dust", "[[Rare gems]]"], ())
