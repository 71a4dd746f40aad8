import pytest

from rules.engine.errors import Refusal
from rules.importers import read_tables
from tests.rules.importers.reading import lines_left_out, one, rows, texts


@pytest.mark.parametrize(
    "shape",
    [
        *("{}. {}", "{}) {}", "({}) {}", "[{}] {}", "{}: {}", "{} {}", "{}\t{}", "{}.\t{}"),
        *("{} - {}", "{}—{}", "{}.{}", "0{} {}", "- {}: {}", "**{}.** {}", "{}\n{}", "{}, {}"),
        *("{1}", "- {1}", "• {1}", "1. {1}", "  * [ ] {1}"),
    ],
)
def test_every_way_of_numbering_reads_the_same(shape):
    draft = one("\n".join(shape.format(*row) for row in enumerate(["Fog", "Hail", "Sun"], 1)))
    assert rows(draft) == [(1, 1, "Fog"), (2, 2, "Hail"), (3, 3, "Sun")]
    assert (draft.dice, draft.warnings, draft.left_out) == ("1d3", (), ())


@pytest.mark.parametrize(
    "title",
    ["2d4 Omens", "Omens (2d4)", "## Omens [2D4]", "Roll 2d4 for Omens:", "Omens\nRoll 2d4"],
)
def test_a_title_gives_the_name_and_the_dice(title):
    draft = one(f"{title}\n2-5 A comet\n6-8 Crows")
    assert (draft.name, draft.dice, draft.left_out) == ("Omens", "2d4", ())


@pytest.mark.parametrize(
    ("text", "dice", "spans"),
    [
        ("1-8 A\n9 B\n0 C", "1d10", [(1, 8), (9, 9), (10, 10)]),
        ("01-99 A\n00 B", "1d100", [(1, 99), (100, 100)]),
        ("00-49 A\n50-99 B", "1d100-1", [(0, 49), (50, 99)]),
        ("2-6 A\n7-12 B", "2d6", [(2, 6), (7, 12)]),
        ("11-36 A\n41-66 B", "d66", [(11, 36), (41, 66)]),
        ("1, 2, 3 A\n4, 5 B\n6 C", "1d6", [(1, 3), (4, 5), (6, 6)]),
        ("d6 Beasts\n1,2,3 A\n4,5,6 B", "1d6", [(1, 3), (4, 6)]),
        ("1,2 A\n3,4 B\n5,6 C", "1d6", [(1, 2), (3, 4), (5, 6)]),
        ("1,2 rats\n2,3 bats\n3,4 cats", "1d3", [(1, 1), (2, 2), (3, 3)]),
        ("1, 2 A\n3 or 4 B\n5 to 6 C", "1d6", [(1, 2), (3, 4), (5, 6)]),
        ("d6\n<3 A\n3 B\n≥4 C", "1d6", [(1, 2), (3, 3), (4, 6)]),
        ("3. C\n1. A\n2. B", "1d3", [(1, 1), (2, 2), (3, 3)]),
        ("1 – 2 A\n3 – 4 B", "1d4", [(1, 2), (3, 4)]),
        ("1 – A\n2 – B\n3 – 5 C", "1d3", [(1, 1), (2, 2), (3, 3)]),
        ("2d2 Moods\nA\nB\nC", "2d2", [(2, 2), (3, 3), (4, 4)]),
    ],
)
def test_rolls_and_dice_are_read_as_books_mean_them(text, dice, spans):
    draft = one(text)
    assert (draft.dice, [(row.low, row.high) for row in draft.rows]) == (dice, spans)


def test_guessing_more_than_one_die_is_said():
    assert "2d6 is a guess" in one("2-6 A\n7-12 B").warnings[0]


@pytest.mark.parametrize(
    "lines",
    [
        ["3 bandits", "A ghost", "12 rats", "10-foot pit"],
        ["1d4 rats", "d6 bats", "A bear"],
        ["Rats, giant", "Bats, vampire", "Cats, feral"],
        ["<script>alert(1)</script>", "=1+1"],
    ],
)
def test_a_plain_list_keeps_its_own_numbers_and_commas(lines):
    assert texts(one("\n".join(lines))) == lines


def test_a_wrapped_line_may_open_with_a_number():
    draft = one("1-2 A procession of\n30 monks\n3-6 Silence")
    assert texts(draft) == ["A procession of 30 monks", "Silence"]
    assert "line 2" in draft.warnings[0]


def test_a_title_may_open_with_a_number():
    draft = one("100 Trinkets\n1. A key\n2. A tooth")
    assert (draft.name, texts(draft)) == ("100 Trinkets", ["A key", "A tooth"])


def test_lines_around_a_list_are_left_out_by_number():
    draft = one("Omens\nUse these at dusk.\n1. A comet\n2.\n3. Crows\n\nPage 12 of 40")
    assert lines_left_out(draft) == [2, 4, 7]
    assert str(draft.left_out[1]) == "Line 4, has no result: 2."


@pytest.mark.parametrize(
    "text",
    [
        "d2 Sky\n1. Fog\n2. Sun\n\nd2 Road\n1. Mud\n2. Dust",
        "d2 Sky\nFog\nSun\n\nd2 Road\nMud\nDust",
        "# Sky\n- Fog\n- Sun\n# Road\n- Mud\n- Dust",
        "Sky\n1 Fog\n2 Sun\nRoad\n1 Mud\n2 Dust",
        "Sky\n1\tFog\n2\tSun\n\nRoad\n1\tMud\n2\tDust",
    ],
)
def test_one_paste_may_hold_several_lists(text):
    found = [(draft.name, texts(draft)) for draft in read_tables(text)]
    assert found == [("Sky", ["Fog", "Sun"]), ("Road", ["Mud", "Dust"])]


def test_the_given_name_serves_a_table_with_none():
    assert read_tables("Fog\nSun", name="sky")[0].name == "sky"


def test_a_range_that_runs_backwards_is_refused():
    with pytest.raises(Refusal, match=r"Line 2.*backwards"):
        read_tables("1-2 Fog\n6-3 Sun")


@pytest.mark.parametrize(
    "text", ["Just a thought.", "Roll,Result\n", "1,\n2,", ("Words. " * 40 + "\n") * 3]
)
def test_text_with_no_table_is_refused(text):
    with pytest.raises(Refusal, match="no table"):
        read_tables(text)
