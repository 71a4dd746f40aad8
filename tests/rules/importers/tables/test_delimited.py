import pytest

from rules.engine.errors import Refusal
from rules.engine.library.tables import Row
from rules.importers import read_tables
from tests.rules.importers.reading import lines_left_out, one, rows, texts

CRYPT = (Row(1, 3, "Rats", "2d6", "Droppings"), Row(4, 4, "Shade"))


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", " | "])
@pytest.mark.parametrize(
    "text",
    [
        "Roll,Encounter,Number,Sign\n1-3,Rats,2d6,Droppings\n4,Shade,,",
        "D4,RESULT,NO. APPEARING,SPOOR,\n1 to 3,Rats,2D6,Droppings,\n,,,,\n4.0,Shade,-,,",
        "Sign,Qty,Monster,Roll\nDroppings,2d6,Rats,1–3\n,,Shade,4",
        "From,To,Name,#,Sign\n1,3,Rats,2d6,Droppings\n4,4,Shade,,",
        ",Crypt\n,Roll,Encounter,,Count,Sign\n,1-3,Rats,,2d6,Droppings\n,4,Shade,,,",
        '"Roll","Encounter","Number","Sign"\n"1-3","Rats","2d6","Droppings"\n"4","Shade","",""',
    ],
)
def test_every_layout_and_separator_reads_the_same(text, separator):
    if '"' in text:
        separator = separator.lstrip(" ")
    draft = one(text.replace(",", separator))
    assert (draft.dice, draft.rows, draft.warnings, draft.left_out) == ("1d4", CRYPT, (), ())


@pytest.mark.parametrize(
    "text",
    [
        "1-2|Fog\n3|Sun",
        "Fog,1-2\nSun,3",
        "1,2,Fog\n3,3,Sun",
        "sep=;\nRoll;Sky\n1-2;Fog\n3;Sun",
        "Himmel;Wurf\nFog;1-2\nSun;3",
        "Result,Weight\nFog,2\nSun,1",
        "d3,Sky,d3,Sky\n1-2,Fog,3,Sun",
    ],
)
def test_rolls_are_found_however_they_are_laid_out(text):
    assert rows(one(text)) == [(1, 2, "Fog"), (3, 3, "Sun")]


def test_rows_with_no_rolls_are_numbered_and_a_count_is_not_taken_for_one():
    draft = one("Encounter,Number\nRats,2d6\nShade,1\nBats,2")
    assert draft.rows == (Row(1, 1, "Rats", "2d6"), Row(2, 2, "Shade", "1"), Row(3, 3, "Bats", "2"))


def test_a_single_column_loses_its_header_and_quotes():
    assert texts(one('Result\n"Rats, giant"\nShade')) == ["Rats, giant", "Shade"]


def test_each_result_column_is_a_table_and_so_are_all_together():
    found = read_tables("Weather\nd2,Spring,Winter\n1,Rain,Snow\n2,Sun,")
    assert [(draft.name, texts(draft)) for draft in found] == [
        ("Weather: Spring", ["Rain", "Sun"]),
        ("Weather: Winter", ["Snow"]),
        ("Weather: all columns", ["Spring: Rain; Winter: Snow", "Spring: Sun"]),
    ]


@pytest.mark.parametrize("separator", ["|", ",", ". "])
def test_a_description_after_three_hashes_joins_its_result(separator):
    draft = one(f"1{separator}Fog ### Sight is halved\n2{separator}Sun")
    assert texts(draft) == ["Fog: Sight is halved", "Sun"]


def test_an_unquoted_comma_stays_in_its_row():
    draft = one("Roll,Result\n1,Rats, giant\n2,Shade")
    assert texts(draft) == ["Rats, giant", "Shade"]
    assert "Line 2" in draft.warnings[0]


def test_text_copied_from_a_book_keeps_its_quotes_and_wrapped_lines():
    draft = one('1\t"Help!" cries a voice\nfrom the well\n2\tSilence')
    assert texts(draft) == ['"Help!" cries a voice from the well', "Silence"]


def test_rows_that_cannot_be_used_are_named():
    draft = one('Roll,Result\n1,"Fog,\nthick"\nx,Hail\n3,\n4,Sun\nTotal,4')
    assert texts(draft) == ["Fog,\nthick", "Sun"]
    assert lines_left_out(draft) == [4, 5, 7]
    assert "line 4, line 5 and line 7" in draft.warnings[0]


@pytest.mark.parametrize(("written", "read"), [("2-8", "2d4"), ("2-5", "1d4+1"), ("lots", "")])
def test_a_number_appearing_that_is_not_dice_gets_a_warning(written, read):
    draft = one(f"Roll,Result,Number\n1,Rats,{written}")
    assert draft.rows[0].appearing == read
    assert written in draft.warnings[0]


@pytest.mark.parametrize("date", ["3-Jan", "Jan-03", "1/3/2025", "2025-01-03"])
def test_a_range_that_became_a_date_is_refused(date):
    with pytest.raises(Refusal, match=r"Line 2.*turned into a date"):
        read_tables(f"Roll,Result\n{date},Rats\n4,Shade")


def test_a_file_that_stops_inside_quotes_is_refused():
    with pytest.raises(Refusal, match="cut short"):
        read_tables('Roll,Result\n1,Shade\n2,"Rats, gi')
