import pytest

from rules.engine.library.tables import appearing
from rules.importers import read_tables
from tests.rules import cases
from tests.rules.importers.reading import clean, in_any_cells, one, rows, texts

SIX = [(n, n, text) for n, text in enumerate(["Awl", "Bell", "Chalk", "Dice", "Eel", "Fife"], 1)]
HITS = [(1, 2, "Knee"), (3, 4, "Wrist"), (5, 5, "Jaw"), (6, 6, "Eye")]


@pytest.mark.parametrize("case", cases.load("layouts")["layouts"], ids=lambda case: case["name"])
def test_the_worked_cases(case):
    found = read_tables(case["input"])
    assert any(draft.warnings for draft in found) == case.get("warns", False)
    for draft, table in zip(found, case["tables"], strict=True):
        assert draft.dice == table["dice"]
        for row, (low, high, text) in zip(draft.rows, table["rows"], strict=True):
            assert (row.low, row.high) == (low, high)
            assert row.text == text if text else "birds]]" in row.text
        if "appearing" in table:
            assert [str(appearing(row)) for row in draft.rows] == table["appearing"]


@in_any_cells
@pytest.mark.parametrize(
    "lines",
    [
        "1,2,3,4,5,6 / Awl,Bell,Chalk,Dice,Eel,Fife",
        "d6,1,2,3,4,5,6 / Item,Awl,Bell,Chalk,Dice,Eel,Fife",
        "Roll,1,2,3,4,5,6 / Result,Awl,Bell,Chalk,Dice,Eel,Fife",
        ",1,2,3,4,5,6 / Tool,Awl,Bell,Chalk,Dice,Eel,Fife",
        "Awl,Bell,Chalk,Dice,Eel,Fife / 1,2,3,4,5,6",
        "1,2,3 / Awl,Bell,Chalk / 4,5,6 / Dice,Eel,Fife",
        "1,2,3,4,5 / Awl,Bell,Chalk,Dice,Eel / 6 / Fife",
        "d6,1,2,3 / Tool,Awl,Bell,Chalk / d6,4,5,6 / Tool,Dice,Eel,Fife",
        "1,Awl,4,Dice / 2,Bell,5,Eel / 3,Chalk,6,Fife",
        "1,Awl,2,Bell / 3,Chalk,4,Dice / 5,Eel,6,Fife",
        "1,Awl,3,Chalk,5,Eel / 2,Bell,4,Dice,6,Fife",
        "1,Awl,5,Eel / 2,Bell,6,Fife / 3,Chalk,, / 4,Dice,,",
        "1,Awl,,4,Dice / 2,Bell,,5,Eel / 3,Chalk,,6,Fife",
        "Awl,1,Dice,4 / Bell,2,Eel,5 / Chalk,3,Fife,6",
        "d6,Tool,d6,Tool / 1,Awl,4,Dice / 2,Bell,5,Eel / 3,Chalk,6,Fife",
        "d6,Tool,, / 1,Awl,4,Dice / 2,Bell,5,Eel / 3,Chalk,6,Fife",
        "#,Tool,#,Tool / 1,Awl,4,Dice / 2,Bell,5,Eel / 3,Chalk,6,Fife",
        "Roll,Tool,Roll,Tool (cont.) / 1,Awl,4,Dice / 2,Bell,5,Eel / 3,Chalk,6,Fife",
        "1. Awl,4. Dice / 2. Bell,5. Eel / 3. Chalk,6. Fife",
        "1 Awl,2 Bell,3 Chalk / 4 Dice,5 Eel,6 Fife",
        "Tool,d6 / Awl,1 / Bell,2 / Chalk,3 / Dice,4 / Eel,5 / Fife,6",
        "d6,Tool / 1,Awl / 2,Bell / 3,Chalk / d6,Tool / 4,Dice / 5,Eel / 6,Fife",
    ],
)
def test_cells_read_the_same_in_any_layout(cells, lines):
    draft = clean(cells(*lines.split(" / ")))
    assert (draft.dice, rows(draft)) == ("1d6", SIX)


@pytest.mark.parametrize(
    "text",
    [
        "1 Awl 4 Dice\n2 Bell 5 Eel\n3 Chalk 6 Fife",
        "d6 Tool d6 Tool\n1 Awl 4 Dice\n2 Bell 5 Eel\n3 Chalk 6 Fife",
        "Tools (d6)\n1. Awl 3. Chalk 5. Eel\n2. Bell 4. Dice 6. Fife",
        "1 Awl 5 Eel\n2 Bell 6 Fife\n3 Chalk\n4 Dice",
        "1 Awl 2 Bell\n3 Chalk 4 Dice\n5 Eel 6 Fife",
        "1  Awl      4  Dice\n2  Bell     5  Eel\n3  Chalk    6  Fife",
        "1 Awl\n4 Dice\n2 Bell\n5 Eel\n3 Chalk\n6 Fife",
        "1 Awl 2 Bell 3 Chalk 4 Dice 5 Eel 6 Fife",
        "Tools (d6): 1. Awl; 2. Bell; 3. Chalk; 4. Dice; 5. Eel; 6. Fife",
        "Roll 1d6: (1) Awl, (2) Bell, (3)\nChalk, (4) Dice, (5) Eel, or (6) Fife",
        "1=Awl, 2=Bell, 3=Chalk, 4=Dice, 5=Eel, 6=Fife",
        "1) Awl | 2) Bell | 3) Chalk | 4) Dice | 5) Eel | 6) Fife",
        "1 2 3 4 5 6\nAwl Bell Chalk Dice Eel Fife",
        "Tools\nd6 1 2 3 4 5 6\nTool Awl Bell Chalk Dice Eel Fife",
        "1 2 3 4 5 6\nAwl\nBell\nChalk\nDice\nEel\nFife",
        "Tool d6\nAwl 1\nBell 2\nChalk 3\nDice 4\nEel 5\nFife 6",
        "⚀ Awl\n⚁ Bell\n⚂ Chalk\n⚃ Dice\n⚄ Eel\n⚅ Fife",
        "1Awl\n2Bell\n3Chalk\n4Dice\n5Eel\n6Fife",
        "Tools (d6): Awl, Bell, Chalk, Dice, Eel, or Fife.",
        "<ol><li>Awl<li>Bell<li>Chalk</ol><ol start=4><li>Dice<li>Eel<li>Fife</ol>",
        "d6\n1\n2\n3\n4\n5\n6\nAwl\nBell\nChalk\nDice\nEel\nFife",
    ],
)
def test_text_reads_the_same_in_any_layout(text):
    draft = clean(text)
    assert (draft.dice, rows(draft)) == ("1d6", SIX)


@pytest.mark.parametrize(
    "text",
    [
        "1–2 Knee 5 Jaw\n3–4 Wrist 6 Eye",
        "1-2 ...... Knee\n3-4 . . . . . Wrist\n5 ........ Jaw\n6 ........ Eye",
        "Knee ...... 1-2\nWrist ..... 3-4\nJaw ....... 5\nEye ....... 6",
        "+---+---+\n|d6|Hit|\n+===+===+\n|1-2|Knee|\n|3-4|Wrist|\n+---+---+\n|5|Jaw|\n|6|Eye|",
        "1D6 Coup\n1 ou 2 Knee\n3 à 4 Wrist\n5 Jaw\n6 et + Eye",
        "Tiro 1d6 Colpo\n1÷2 Knee\nda 3 a 4 Wrist\n5 Jaw\n6 o più Eye",
        "1-2 3-4 5 6\nKnee Wrist Jaw Eye",
        "Hit location (1d6): 1-2 Knee, 3-4 Wrist, 5 Jaw, 6 Eye",
        "W6 Treffer\n1 bis 2 Knee\n3 oder 4 Wrist\n5 Jaw\nab 6 Eye",
        "Treffer (1W6)\nbis 2: Knee\n3–4: Wrist\n5: Jaw\n6 oder mehr: Eye",
        "1D6;Résultat\n2 ou moins;Knee\nde 3 à 4;Wrist\n5;Jaw\n6 et plus;Eye",
        "Tira 1d6\n1 a 2 Knee\n3 ó 4 Wrist\n5 Jaw\n6 o más Eye",
        "Tirada (d6),Nombre\nde 1 a 2,Knee\n3 y 4,Wrist\n5,Jaw\n6,Eye",
        "d6\tRisultato\n2 o meno\tKnee\nda 3 a 4\tWrist\n5\tJaw\n6 o più\tEye",
    ],
)
def test_ranges_read_the_same_in_any_layout_and_language(text):
    draft = clean(text)
    assert (draft.dice, rows(draft)) == ("1d6", HITS)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("W2\n1 W6 Ratten\n2 2W4+1 Wölfe", ["d6 Ratten", "2d4+1 Wölfe"]),
        ("d2\n1 Go to W6\n2 Go to W8", ["Go to W6", "Go to W8"]),
        ("1 a rope\n2 a 10-foot pole\n3 a 20 gp gem", ["a rope", "a 10-foot pole", "a 20 gp gem"]),
    ],
)
def test_another_language_is_not_seen_where_there_is_none(text, read):
    assert texts(clean(text)) == read


@in_any_cells
@pytest.mark.parametrize(
    "lines",
    [
        "d3,Hills / 1,Goat / 2,Ogre / 3,Hawk / d3,Marsh / 1,Heron / 2,Hag / 3,Eel",
        "d3,Hills,d3,Marsh / 1,Goat,1,Heron / 2,Ogre,2,Hag / 3,Hawk,3,Eel",
        "Hills,d3 / Goat,1 / Ogre,2 / Hawk,3 / Marsh,d3 / Heron,1 / Hag,2 / Eel,3",
        ",Hills / 1,Goat / 2,Ogre / 3,Hawk / ,Marsh / 1,Heron / 2,Hag / 3,Eel",
        "Hills, / 1,Goat / 2,Ogre / 3,Hawk / Marsh, / 1,Heron / 2,Hag / 3,Eel",
        "d3,1,2,3 / Hills,Goat,Ogre,Hawk / d3,1,2,3 / Marsh,Heron,Hag,Eel",
    ],
)
def test_rolls_that_start_over_start_another_table(cells, lines):
    found = read_tables(cells(*lines.split(" / ")))
    assert [(each.name, texts(each), each.warnings, each.left_out) for each in found] == [
        ("Hills", ["Goat", "Ogre", "Hawk"], (), ()),
        ("Marsh", ["Heron", "Hag", "Eel"], (), ()),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "d2 Hills d2 Marsh\n1 Goat 1 Heron\n2 A big ogre 2 Hag",
        "d2 Hills\n1 Goat\n2 A big\nogre\nd2 Marsh\n1 Heron\n2 Hag",
        "Hills\n1 Goat\n2 A big\nogre\n\nMarsh\n1 Heron\n2 Hag",
        "Hills: 1. Goat, 2. A big ogre\nMarsh: 1. Heron, 2. Hag",
        "Hills:\n- Goat\n- A big\n  ogre\nMarsh:\n- Heron\n- Hag",
        "<h2>Hills</h2><ol><li>Goat<li>A big ogre</ol><h2>Marsh</h2><ul><li>Heron<li>Hag</ul>",
        "# Hills\n|d2|Result|\n|-|-|\n|1|Goat|\n|2|A big ogre|\n# Marsh\n- Heron\n- Hag",
    ],
)
def test_a_text_may_hold_two_tables_in_any_layout(text):
    assert [(each.name, texts(each), each.left_out) for each in read_tables(text)] == [
        ("Hills", ["Goat", "A big ogre"], ()),
        ("Marsh", ["Heron", "Hag"], ()),
    ]


def test_a_web_page_gives_its_table_with_spanning_cells_and_names_what_is_left():
    draft = one(
        "<!DOCTYPE html><head><title>Blog</title><style>td {}</style></head>\n"
        "<nav><ul><li>Home<li>About</ul></nav><h1>Omens</h1><p>I made these.</p>\n"
        "<table><thead><tr><th>d3<th>Result</thead><!-- rows -->\n"
        "<tr><td>1<td rowspan=2><p>Crows</p><p>&amp; <a href=x>gull</a>s</p>\n"
        "<tr><td>2<tr><td>3<td>Fog<br>bank<script>alert(1)</script></table>"
    )
    assert (draft.name, texts(draft)) == ("Omens", ["Crows & gulls", "Crows & gulls", "Fog bank"])
    assert list(map(str, draft.left_out)) == ["Line 2, is not part of a table: I made these."]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Roll,Result\n1,Fog\n2,Sun", "sky"),
        ("Roll Result\n1 Fog\n2 Sun", "sky"),
        ("d2 Result\n1 Fog\n2 Sun", "sky"),
        ("Dé,Résultat\n1,Fog\n2,Sun", "sky"),
        ("Result\nFog\nSun", "sky"),
        ("Weather\nRoll,Result\n1,Fog\n2,Sun", "Weather"),
        ("Weather,\n,\nRoll,Result\n1,Fog\n2,Sun", "Weather"),
        ("Weather\nd2 Result\n1 Fog\n2 Sun", "Weather"),
        ("Weather,by day\nRoll,Result\n1,Fog\n2,Sun", "Weather, by day"),
    ],
)
def test_a_table_is_named_after_its_title_else_its_file_and_never_result(text, name):
    assert [draft.name for draft in read_tables(text, name="sky")] == [name]
    assert one(text).name != "Result"


@in_any_cells
def test_columns_of_rolls_that_share_their_results_are_a_table_each(cells):
    found = read_tables(cells("Wood,Fen,Beast", "1-4,-,Bear", "5-6,1-2,Orc", "-,3-6,Eel"))
    assert [(each.name, rows(each), each.warnings, each.left_out) for each in found] == [
        ("Beast: Wood", [(1, 4, "Bear"), (5, 6, "Orc")], (), ()),
        ("Beast: Fen", [(1, 2, "Orc"), (3, 6, "Eel")], (), ()),
    ]


def test_a_misprinted_roll_does_not_hide_the_fold():
    draft = one("1,A,5,E\n2,B,6,F\n3,C,6,G\n4,D,8,H")
    assert (texts(draft), draft.warnings[0]) == ([*"ABCDEFGH"], "There is a gap: no row covers 7.")


def test_a_result_may_go_on_in_a_row_with_no_roll():
    draft = clean("| d2 | Event |\n|-|-|\n| 1 | The roof falls |\n| | on you |\n| 2 | Rats |")
    assert texts(draft) == ["The roof falls on you", "Rats"]


def test_a_cell_that_spans_several_rolls_is_the_result_of_each():
    page = "<table><tr><th>d3<td>1<td>2<td>3<tr><th>Sky<td colspan=2>Sun<td>Fog</table>"
    assert texts(clean(page)) == ["Sun", "Sun", "Fog"]


@pytest.mark.parametrize(
    ("text", "dice", "last"),
    [
        ("d10 Kit\n0-4 Knife\n5-9 Rifle", "1d10-1", (5, 9, "Rifle")),
        ("d100,Kit\n00-49,Knife\n50-99,Rifle", "1d100-1", (50, 99, "Rifle")),
        ("Chance,Kit\n1-70%,Knife\n71-100%,Rifle", "1d100", (71, 100, "Rifle")),
    ],
)
def test_dice_may_count_from_zero_or_in_percent(text, dice, last):
    draft = clean(text)
    assert (draft.dice, rows(draft)[-1]) == (dice, last)


def test_steps_and_examples_beside_a_table_are_left_out_and_leave_it_its_heading():
    steps = "Roll below whenever the party does one of these:\n- Lingers\n- Shouts"
    [draft] = read_tables(f"# Events\n{steps}\n\n| d2 | |\n|-|-|\n| 1 | Fog |\n| 2 | Sun |")
    assert (draft.name, len(draft.left_out)) == ("Events", 3)
