import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.errors import Refusal
from rules.importers import read_tables
from tests.rules import cases
from tests.rules.importers.reading import rows, texts
from tests.rules.importers.tables import printing


def answer(text, label, option):
    """What a tap on that option sends."""
    asked = (question for draft in read_tables(text) for question in draft.questions)
    question = next(each for each in asked if label in each.label)
    return {question.key: next(value for value, shown in question.options if option in shown)}


def corrected(text, label, option):
    return read_tables(text, answers=answer(text, label, option))


def test_another_column_can_be_the_roll():
    first, *_ = corrected("1,Ogre,3\n2,Rats,1\n3,Bats,2", "The roll is in", "Column 3")
    assert rows(first) == [(1, 1, "2"), (2, 2, "3"), (3, 3, "1")]


@pytest.mark.parametrize(
    ("text", "label", "option", "read"),
    [
        ("1,5,9\nFog,Sun,Ice", "The rolls run", "Across", [["Fog", "Sun", "Ice"]]),
        ("d2,1,2\n1,A,B\n2,C,D", "The rolls run", "two dice", [["A", "B", "C", "D"]]),
        ("d4,Sky\n1,A\n2,B\n3,C\n4,D", "new table at", "3, C", [["A", "B"], ["C", "D"]]),
        ("1 A\n2 B\n3 C\n4 D", "new table at", "3 C", [["A", "B"], ["C", "D"]]),
        ("1 A\n2 B\n1 C\n2 D", "At “1 C”", "goes on", [["A", "C", "B", "D"]]),
        ("Ash,Oak\nElm,Yew", "Folded", "one list", [["Ash", "Elm", "Oak", "Yew"]]),
        ("1 Go 3 ft\n2 Go 4 ft", "A line holds", "side by side", [["Go", "Go", "ft", "ft"]]),
        ("1 Rats\n2 Mist\n3 He pays\n4 gp", "“4 gp”", "rest", [["Rats", "Mist", "He pays 4 gp"]]),
        ("Sky\nFog\nSun", "“Sky” is", "The title", [["Fog", "Sun"]]),
        ("Rats,giant\nBats,small", "Cells", "Nothing", [["Rats,giant", "Bats,small"]]),
        ("d2 Male Female\n1 Al Di\n2 Bo Jo", "A row holds", "2 columns", [["Al", "Bo"]]),
    ],
)
def test_a_tap_corrects_the_reading(text, label, option, read):
    assert [*map(texts, corrected(text, label, option))][: len(read)] == read


def test_several_columns_are_rolled_once_across_or_once_each():
    text = "Folk\nd2,Look,Job\n1,Tall,Cook\n2,Bent,Spy"
    assert texts(read_tables(text)[-1]) == ["Look: Tall; Job: Cook", "Look: Bent; Job: Spy"]
    each = corrected(text, "Roll its columns", "each column")[-1]
    assert texts(each) == ["Look: [[Folk: Look]]; Job: [[Folk: Job]]"]


def test_a_correction_outlasts_an_edit_further_down():
    text = "1 A\n2 B\n3 C\n4 D"
    found = read_tables(f"{text}\n5 E", answers=answer(text, "new table at", "3 C"))
    assert [*map(texts, found)] == [["A", "B"], ["C", "D", "E"]]


@st.composite
def _printed(draw):
    random = draw(st.randoms(use_true_random=True))
    table = printing.random_table(random, printing.RESULTS + printing.NUMBERED_RESULTS)
    return printing.written(table, draw(st.sampled_from([*printing.LAYOUTS])), random)


_WORKED = st.sampled_from([case["input"] for case in cases.load("layouts")["layouts"]])


@settings(max_examples=150)
@given(_WORKED | _printed(), st.data())
def test_any_taps_give_tables_or_a_refusal(text, data):
    answers = {}
    for _ in range(4):
        try:
            found = read_tables(text, answers=answers)
        except Refusal:
            return
        assert all(row.text for draft in found for row in draft.rows)
        question = data.draw(st.sampled_from([q for draft in found for q in draft.questions]))
        answers[question.key] = data.draw(st.sampled_from(question.options))[0]
