import pytest

from rules.engine import words


@pytest.mark.parametrize(
    ("name", "predicate", "expected"),
    [
        ("Rope, 50 ft", "is damaged", "is damaged"),
        ("Arrows", "loses its last use", "lose their last use"),
        ("Iron spikes (12)", "goes to Tam", "go to Tam"),
        ("Sacks", "tears: 5 → 2 slots", "tear: 5 → 2 slots"),
        ("Boots", "is hit, but was already broken", "are hit, but were already broken"),
        ("Bag of marbles", "breaks", "breaks"),
        ("Compass", "breaks", "breaks"),
    ],
)
def test_a_verb_agrees_with_the_things_name(name, predicate, expected):
    assert words.agreeing(name, predicate) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Idol", "the Idol"), ("A door", "A door"), ("Tam’s chest", "Tam’s chest")],
)
def test_a_name_gets_one_article(name, expected):
    assert words.the(name) == expected


@pytest.mark.parametrize(("seconds", "expected"), [(70, "1 min 10 s"), (13 * 3_600 + 10, "13 h")])
def test_seconds_are_not_told_beside_hours(seconds, expected):
    assert words.duration(seconds) == expected
