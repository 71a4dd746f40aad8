import pytest

from rules.engine.errors import Refusal
from rules.importers import read_tables
from tests.rules.importers.reading import clean, one, texts


@pytest.mark.parametrize(
    ("wrapped", "text"),
    [
        ("A troll, asking\n3 gp a head", "A troll, asking 3 gp a head"),
        ("A troll, asking\n1 gp a head", "A troll, asking 1 gp a head"),
        ("A troll, gone in\n2-3 days", "A troll, gone in 2-3 days"),
        ("A troll with a\n10-foot club", "A troll with a 10-foot club"),
        ("A troll and\n1d4 goats", "A troll and 1d4 goats"),
        ("A sleep-\ning troll", "A sleeping troll"),
        ("A sleep\u00ad\ning troll", "A sleeping troll"),
        ("A two-\nheaded troll", "A two-headed troll"),
        ("A ﬁerce troll of the\nBlack Fen", "A fierce troll of the Black Fen"),
        ("Trap: 1 pit, 2 darts, 3 gas, 4 net", "Trap: 1 pit, 2 darts, 3 gas, 4 net"),
    ],
)
@pytest.mark.parametrize("mark", ["", ".", "\t"])
def test_a_wrapped_row_is_put_back_together(wrapped, text, mark):
    draft = clean(f"d4\n1{mark} Rats\n2{mark} {wrapped}\n3{mark} Mist\n4{mark} Bats")
    assert texts(draft) == ["Rats", text, "Mist", "Bats"]


@pytest.mark.parametrize(
    "margin",
    [
        "47",
        "3",
        "-12-",
        "Page 4 of 9",
        "CHAPTER TWO",
        "47 | The Deep",
        "\n48\nThe Sunken Halls\n",
        "d4 Feature (continued)",
        "d4 Feature",
    ],
)
def test_what_belongs_to_the_page_is_left_out_and_quoted(margin):
    draft = one(f"d4 Feature\n1 Stairs\n2 A shrine,\n{margin}\nlong dry\n3 A well\n4 Bones")
    assert texts(draft) == ["Stairs", "A shrine, long dry", "A well", "Bones"]
    assert all(f"“{line}”" in draft.warnings[0] for line in margin.strip().split("\n"))


@pytest.mark.parametrize(
    "text",
    [
        "d3 Monster No. Appearing\n1 Goblins 2d4\n2 Giant 1d6\nbats\n3 Ogre 1",
        "W3 Monster Anzahl\n1 Goblins 2W4\n2 Giant bats 1W6\n3 Ogre 1",
        "d3   Monster      No.\n1    Goblins      2d4\n2    Giant bats   1d6\n3    Ogre         1",
        "Roll No. Monster\n1 2d4 Goblins\n2 1d6 Giant bats\n3 1 Ogre",
        "d3\nMonster\nNumber\n1\nGoblins\n2d4\n2\nGiant bats\n1d6\n3\nOgre\n1",
        "1d3;Encuentro;Nº\n1;Goblins;2d4\n2;Giant bats;1d6\n3;Ogre;1",
        "1,Goblins,2d4\n2,Giant bats,1d6\n3,Ogre,1",
        "Roll,1,2,3\nMonster,Goblins,Giant bats,Ogre\nNumber,2d4,1d6,1",
        "d3,Monster,No.,d3,Monster,No.\n1,Goblins,2d4,3,Ogre,1\n2,Giant bats,1d6,,,",
    ],
)
def test_a_count_column_is_the_number_appearing(text):
    found = [(row.text, row.appearing) for row in clean(text).rows]
    assert found == [("Goblins", "2d4"), ("Giant bats", "1d6"), ("Ogre", "1")]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1,4\n2,5\n3,6", "look like roll numbers"),
        ("1 Gain 4 coins\n2 Lose 5 coins\n3 Keep 6 coins", "other rows’ rolls"),
        ("1 Awl 4 Dice\n2 Brass 5 Eel\nbell\n3 Chalk 6 Fife", "Line 3 could be shared"),
        ("1 Sad 1 Food\n2 Calm 2 Gold", "may hold two"),
        ("d2 Name Job Quirk\n1 Al Cook Shy\n2 Bo Spy Loud", "may be 3 columns"),
        ("1 Rats\n2 Mist\n3 He offers\n4 gp", "may be the rest"),
        ("1 Goblins 2d4\n2 Bats 1d6\n3 Ogre 1", "read as the number appearing"),
    ],
)
def test_a_reading_that_may_be_wrong_says_so(text, doubt):
    assert doubt in " ".join(one(text).warnings)


def test_rolls_whose_results_cannot_be_told_apart_are_refused():
    with pytest.raises(Refusal, match="cannot be told apart"):
        read_tables("1-2 3-4 5-6\nheavy rain light fog clear blue sky")


@pytest.mark.parametrize(
    "row",
    [
        "A child is lost and the\n2\nvillage blames you.",
        "A child is lost\n2 and the\nvillage blames you.",
    ],
)
def test_a_roll_that_is_printed_halfway_down_its_row_gets_all_of_it(row):
    draft = clean(f"d3 Event\n1 Rain.\n{row}\n3 Nothing.")
    assert texts(draft) == ["Rain.", "A child is lost and the village blames you.", "Nothing."]


def test_a_list_indented_under_a_row_is_part_of_it():
    draft = one("d3 Trap\n1. Pit\n2. Gas:\n   1. Sleep\n   2. Fear\n3. Net")
    assert texts(draft) == ["Pit", "Gas: 1. Sleep 2. Fear", "Net"]


@pytest.mark.parametrize(
    "results",
    [
        ["1 hour", "2 hours", "3 days"],
        ["Rat 4 HP", "Orc 5 HP", "Ogre 6 HP"],
        ["Rat, 1 Armor", "Orc, 2 Armor", "Ogre, 3 Armor"],
        ["Dagger d6", "Sword d8", "Pike d10"],
    ],
)
def test_numbers_that_only_happen_to_line_up_stay_in_their_results(results):
    lines = (f"{n} {text}" for n, text in enumerate(results, 1))
    assert texts(one("\n".join(["d3 Things", *lines]))) == results


def test_folded_tables_may_come_with_a_cell_on_each_line():
    gray, rust = "Gray|d4|Beast|d4|Beast|1|A|3|C|2|B|4|D", "Rust|d4|Beast|d4|Beast|1|E|3|G|2|F|4|H"
    found = read_tables(f"{gray}|{rust}".replace("|", "\n"))
    assert [(each.name, texts(each)) for each in found] == [
        ("Gray", [*"ABCD"]),
        ("Rust", [*"EFGH"]),
    ]


def test_a_footnote_is_no_part_of_the_last_row():
    draft = one("d2\n1 Goblin*\n2 Rat\n* Always in pairs.")
    assert (texts(draft), [each.line for each in draft.left_out]) == (["Goblin*", "Rat"], [4])


def test_a_longer_table_on_the_right_keeps_its_last_rows():
    found = read_tables("d2 Mood d4 Goal\n1 Sad 1 Food\n2 Calm 2 Gold\n3 Home\n4 War")
    assert [*map(texts, found)] == [["Sad", "Calm"], ["Food", "Gold", "Home", "War"]]


def test_result_columns_that_ran_together_are_cut_apart_with_a_warning():
    one, two, _ = read_tables("d2 Level 1 Level 2\n1 Rat, Giant (2d6) Orc (1d8)\n2 Bat (1) Elf (2)")
    assert (texts(one), texts(two)) == (["Rat, Giant (2d6)", "Bat (1)"], ["Orc (1d8)", "Elf (2)"])
    assert one.warnings == ("Each row was cut into 2 columns.",)


@pytest.mark.parametrize(
    "lines",
    [["Room 1", "Room 2", "Room 3"], ["Ada Smith", "Bo Reed"], ["3 dogs", "A cat", "9 rats"]],
)
def test_a_plain_list_is_left_as_it_is(lines):
    assert texts(clean("\n".join([f"d{len(lines)} Odd Things", *lines]))) == lines
