from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.engine import dice
from rules.engine.errors import Refusal

TERMS = st.from_regex(r"[1-9]?d([1-9][0-9]?|%)(k[hl]?1?)?(x[1-9])?|[0-9]{1,3}", fullmatch=True)
SUMS = st.builds(str.join, st.sampled_from(["+", " - "]), st.lists(TERMS, min_size=1, max_size=4))


def rolls(text, times=2000):
    random = Random(0)
    return [dice.parse(text).roll(random) for _ in range(times)]


@pytest.mark.parametrize(
    ("text", "normal", "totals"),
    [
        ("d6", "1d6", range(1, 7)),
        ("2D6 + 1", "2d6+1", range(3, 14)),
        ("1d8+1d12", "1d8+1d12", range(2, 21)),
        ("1d6-2", "1d6-2", range(-1, 5)),
        ("1d6 − 2", "1d6-2", range(-1, 5)),
        ("1d6–2", "1d6-2", range(-1, 5)),
        ("1d4-1d4", "1d4-1d4", range(-3, 4)),
        ("2d4x10", "2d4*10", range(20, 81, 10)),
        ("2d4*10", "2d4*10", range(20, 81, 10)),
        ("2d6 × 10", "2d6*10", range(20, 121, 10)),
        ("2d6kl1", "2d6kl1", range(1, 7)),
        ("3d4k2", "3d4kh2", range(2, 9)),
        ("d%", "1d100", range(1, 101)),
        ("d66", "d66", [tens + units for tens in range(10, 70, 10) for units in range(1, 7)]),
        ("1d66", "1d66", range(1, 67)),
        ("3", "3", [3]),
        ("\u00a0 12\n", "12", [12]),
    ],
)
def test_dice_as_tables_write_them_roll_just_the_totals_they_should(text, normal, totals):
    parsed = dice.parse(text)
    assert (str(parsed), parsed.low, parsed.high) == (normal, totals[0], totals[-1])
    assert set(rolls(text)) == set(totals)


@pytest.mark.parametrize(
    ("text", "mean"), [("2d6", 7), ("2d6kl1", 91 / 36), ("2d6kh1", 161 / 36), ("d66", 38.5)]
)
def test_dice_average_what_they_should(text, mean):
    assert sum(rolls(text, 10_000)) / 10_000 == pytest.approx(mean, rel=0.02)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "is not dice") for text in ("", "d", "ghouls", "2d6+", "1d6 2", "1.5", "-1", "²")),
        ("2d6 rats", "is not dice"),
        ("9999d9999", "from 1 to 100 dice"),
        ("0d6", "from 1 to 100 dice"),
        ("d0", "sides, not 0"),
        ("d10001", "sides, not 10001"),
        ("2d6kh3", "keep 3 out of 2"),
        ("2d6x0", "multiplied by 0"),
        ("d6x999999", "1,000,000 at most"),
        pytest.param("9" * 5000, "60 characters", id="a very long number"),
    ],
)
def test_anything_else_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        dice.parse(text)


@given(st.text() | st.text("0123456789dD%khl+-x×* ", max_size=12) | SUMS)
@example("+".join(["d%"] * 20))
def test_any_text_gives_a_refusal_or_dice_that_roll_and_read_back(text):
    try:
        parsed = dice.parse(text)
    except Refusal:
        return
    assert parsed.low <= parsed.roll(Random(0)) <= parsed.high
    assert dice.parse(str(parsed)) == parsed


@given(SUMS)
def test_case_and_spaces_change_nothing(text):
    assert dice.parse(f" {text.upper().replace('+', ' + ')} ") == dice.parse(text)


@pytest.mark.parametrize(
    ("sentence", "written"),
    [
        ("1d8 + 2 rats and 2d4x10 gnats", ["1d8 + 2", "2d4x10"]),
        ("Bandits (2D6), asleep", ["2D6"]),
        ("1d6 - 2 of them asleep", ["1d6"]),
        ("1d6 xorns", ["1d6"]),
        ("Room A1d6, a d6ish shape, 3 doors", []),
        ("9999d9999 ants and d4 wasps", ["d4"]),
    ],
)
def test_dice_are_found_inside_a_sentence(sentence, written):
    assert [sentence[where] for where, _ in dice.find(sentence)] == written
