import pytest

from rules.engine import words


def test_a_count_agrees_with_its_noun():
    assert [words.count(n, "slot") for n in (0, 1, 2)] == ["0 slots", "1 slot", "2 slots"]
    assert [words.dice_count(n) for n in (1, 2)] == ["1 die", "2 dice"]


def test_names_are_listed_as_in_speech():
    assert [words.listed("ABC"[:n]) for n in range(4)] == ["", "A", "A and B", "A, B and C"]


@pytest.mark.parametrize(("text", "told"), [(" Run ", "Run."), ("Run.", "Run."), ("Run!", "Run!")])
def test_a_sentence_ends_once(text, told):
    assert words.sentence(text) == told


@pytest.mark.parametrize(
    ("seconds", "told"), [(0, "0 min"), (10, "10 s"), (8_410, "2 h 20 min"), (90_000, "1 d 1 h")]
)
def test_game_time_is_told_in_its_two_largest_units(seconds, told):
    assert words.duration(seconds) == told


def test_only_long_text_is_cut_short():
    assert [words.excerpt(text, 5) for text in ("ghoul", "ghouls")] == ["ghoul", "ghou…"]
