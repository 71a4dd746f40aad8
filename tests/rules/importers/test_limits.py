import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.errors import Refusal
from rules.engine.library.tables import appearing, table_dice
from rules.importers import MAX_BYTES, decode, read_tables
from tests.rules.importers.reading import one

PIECES = [
    *"\n\n\n\n,,;\t||\"'#*_`^[]()<>{}\\:.-–+  0123456",
    *("1. ", "2-3 ", "00", "10+", "d6", "2d6", "d66", "dice: ", "Roll", "Number", "Sign", "Weight"),
    *("From", "To", "Fog", "fog", "\n|-|-|\n", "\n|-|\n", "\n---\n", "# ", "- ", "sep=", "&#0;"),
    *("\n1,", "\n2,", "\n| 1 |", "\n| 2 |", "\n1 ", "\n2 ", "\ud800", "\x0c", "²", "٣", "9999999"),
]
tablelike = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
scalars = st.none() | st.booleans() | st.integers(-3, 12) | st.floats() | tablelike
fields = st.sampled_from(["range", "text", "name", "description", "weight"])
results = st.lists(st.dictionaries(fields, scalars | st.lists(scalars, max_size=3)) | scalars)
foundrylike = st.fixed_dictionaries({"name": scalars, "formula": scalars, "results": results})


@settings(max_examples=400)
@given(tablelike | st.text() | foundrylike.map(json.dumps))
def test_any_text_gives_tables_that_can_be_stored_or_a_refusal(text):
    try:
        drafts = read_tables(text)
    except Refusal:
        return
    assert drafts
    for draft in drafts:
        assert 0 < len(draft.name) <= 100
        assert str(table_dice(draft.dice)) == draft.dice
        assert all(row.text and row.low <= row.high and appearing(row) for row in draft.rows)
        shown = [draft.name, *draft.warnings, *map(str, draft.left_out)]
        shown += [row.text + row.sign for row in draft.rows]
        assert b"\0" not in "".join(shown).encode()


def numbered(rows, shape="{}. Fog\n"):
    return "".join(shape.format(n) for n in range(1, rows + 1))


def test_a_table_may_reach_every_limit():
    draft = one(f"{'N' * 100}\n{numbered(1_999)}2000. {'x' * 10_000}")
    assert (len(draft.rows), len(draft.name), draft.warnings) == (2_000, 100, ())


def test_a_published_row_of_several_paragraphs_is_kept_whole():
    long = "A long tale of the road. " * 100 + "The end."
    assert one(f"Roll,Result\n1,Fog\n2,{long}").rows[1].text == long


PAST_A_LIMIT = {
    "2 MB": "é" * (MAX_BYTES // 2 + 1),
    "2,000 rows": numbered(2_001),
    "2,000 rows at most": numbered(9_000, "{},Fog\n"),
    "50,000 lines": "a\n" * 50_001,
    "500 tables": "# Sky\n- Fog\n- Sun\n" * 501,
    "20,000 rows": f"# Sky\n{numbered(2_000)}" * 11,
    "50 columns": f"1{',Fog' * 50}\n2{',Sun' * 50}",
    "Line 2: a row’s text": f"1. Fog\n2. {'x' * 10_001}",
    "Line 2: a row’s sign": f"Roll,Result,Sign\n1,Rats,{'x' * 2_001}",
    "far longer": f"Roll,Result\n1,Fog\n2,{'x' * 200_000}",
    "1,000,000": "d6\n1-2 Fog\n3-1000001 Sun",
    "10,000 sides": "1-2 Fog\n3-10001 Sun",
    "Line 2 holds a NUL": "1. Fog\n2. S\0un",
    "empty": " \n",
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_past_a_limit_is_refused_with_the_limit(cause):
    with pytest.raises(Refusal, match=cause):
        read_tables(PAST_A_LIMIT[cause])


def test_a_long_name_is_shortened_and_keeps_its_column():
    draft, *_ = read_tables(f"{'N' * 150}\nd2,Dawn,Dusk\n1,Fog,Sun\n2,Fog,Sun")
    assert (len(draft.name), draft.name[-7:]) == (100, "…: Dawn")
    assert "shortened" in draft.warnings[0]


def test_bytes_are_utf8_with_or_without_a_mark():
    assert decode("Kälte".encode("utf-8-sig")) == decode("Kälte".encode()) == "Kälte"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_with_the_way_out(encoding):
    with pytest.raises(Refusal, match="Save it again as UTF-8"):
        read_tables(decode("1. Kälte\n2. Nebel".encode(encoding)))
