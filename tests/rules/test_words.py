import pytest

from rules.engine import words


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Idol", "the Idol"), ("A door", "A door"), ("Tam’s chest", "Tam’s chest")],
)
def test_a_name_gets_one_article(name, expected):
    assert words.the(name) == expected


@pytest.mark.parametrize(("seconds", "expected"), [(70, "1 min 10 s"), (13 * 3_600 + 10, "13 h")])
def test_seconds_are_not_told_beside_hours(seconds, expected):
    assert words.duration(seconds) == expected
