import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.engine import dice
from rules.engine.library.tables import RollTable, Row
from rules.importers.spreadsheet import as_text, from_text
from rules.importers.tables.export import to_csv, to_markdown
from tests.rules.importers.reading import one

PIECES = [
    *"\n,;\t|\"'#*_`^[]()<>{}\\:.-+=@&~ 012é🐀",
    *("Fog", "d6", "2d4*10", "1-2", "<br>", "<b>", "&amp;", "[[a|b]]", "dice: ", "Roll", "Sign"),
    *(" ### ", "\n|-|-|\n", "\n1;a", "```", "sep=;", "Table: "),
    *("[[Gems]]", "[[1d4+1 x Old coins]]", "[[2 × Gems]]"),
]
words = (st.lists(st.sampled_from(PIECES), max_size=8).map("".join)).map(str.strip)
names = words.map(lambda name: " ".join(name.split())).filter(bool)
normal_dice = st.sampled_from(["1d6", "2d6-4", "d66", "1d100", "2d4*10", "2d6kl1", "3"])
rows = st.builds(
    lambda low, more, *rest: Row(low, low + more, *rest),
    st.integers(-3, 12) | st.integers(-1_000_000, 999_000),
    st.sampled_from([0, 0, 1, 9]),
    words.filter(bool),
    st.just("") | normal_dice,
    st.just("") | words,
    st.just("") | words,
)
in_order = st.lists(rows, min_size=1, max_size=6).map(lambda r: sorted(r, key=lambda row: row.low))
tables = st.builds(RollTable, names, normal_dice.map(dice.parse), in_order.map(tuple))


@settings(max_examples=200)
@given(tables)
def test_a_csv_export_imports_back_the_same(table):
    draft = one(to_csv(table))
    assert (draft.table, draft.left_out) == (table, ())


@settings(max_examples=200)
@given(tables.filter(lambda table: table.rows[0].low >= 0))
@example(RollTable("Loot", dice.parse("d2"), (Row(1, 2, "[[Gems]]dice:"),)))
@example(RollTable("Loot", dice.parse("d2"), (Row(1, 2, "[[Gems]]dice: [[Gems]]"),)))
def test_a_markdown_export_imports_back_the_same(table):
    draft = one(to_markdown(table, "note"))
    assert (draft.table, draft.left_out) == (table, ())


def test_markdown_has_dice_and_rolls_that_obsidians_dice_roller_reads():
    d66 = RollTable("Sky", dice.parse("d66"), (Row(11, 66, "Fog"),))
    assert "| dice: 1d66% |" in to_markdown(d66, "sky")
    below = RollTable("Sky", dice.parse("d6-3"), (Row(-2, 0, "Fog"), Row(1, 3, "Sun")))
    raised = RollTable("Sky", dice.parse("d6-3+2"), (Row(0, 2, "Fog"), Row(3, 5, "Sun")))
    assert one(to_markdown(below, "sky")).table == raised


def test_a_spreadsheet_finds_no_formula_and_no_date():
    table = RollTable("=1+1", dice.parse("d4"), (Row(1, 3, "=1+1", "2", "@home"), Row(4, 4, "1/2")))
    assert list(csv.reader(io.StringIO(to_csv(table)))) == [
        ["Table: =1+1", "", "", ""],
        ["dice: 1d4", "Result", "Number appearing", "Sign"],
        ["1 to 3", "'=1+1", "2", "'@home"],
        ["4", "'1/2", "", ""],
    ]


def test_markdown_shows_markup_as_text():
    table = RollTable("Sky", dice.parse("d2"), (Row(1, 2, "<script> | *fog*"),))
    assert to_markdown(table, "sky") == (
        "# Sky\n\n| dice: 1d2 | Result |\n| --- | --- |\n| 1-2 | \\<script\\> \\| \\*fog\\* |\n"
    )


@given(st.text("'=+-@ \t\r1a/"))
def test_a_guarded_cell_never_opens_a_formula_and_can_be_read_back(cell):
    assert not as_text(cell).lstrip(" ").startswith(tuple("=+-@"))
    assert from_text(as_text(cell)) == cell


@pytest.mark.parametrize("cell", ["May 3", "3 May", "3. März", "1:30", "1 - 2", "2 pm"])
def test_a_cell_that_would_become_a_date_or_a_time_is_guarded(cell):
    assert (as_text(cell), from_text(as_text(cell))) == (f"'{cell}", cell)


def test_ordinary_text_needs_no_guard():
    assert [as_text(cell) for cell in ("Fog", "'Tis", "2d6-1")] == ["Fog", "'Tis", "2d6-1"]
