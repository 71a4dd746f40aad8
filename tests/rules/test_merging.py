import pytest

from rules.engine.merging import Rewrite, applied


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "merged"),
    [
        ("a", "a\nmine", "a", "a\nmine"),
        ("a", "a\r\nmine", "a\ntheirs", "a\ntheirs\nmine"),
        ("", "mine", "theirs", "theirs\nmine"),
        ("a\nb\nc", "A\nb\nc", "a\nb", "A\nb"),
        ("a\nb", "a\nmine", "a\ntheirs", "a\ntheirs\nmine"),
        ("a", "a\nsame", "a\nsame", "a\nsame"),
        ("a\nb", "", "a\nb\ntheirs", "theirs"),
    ],
)
def test_both_edits_are_kept(was, mine, theirs, merged):
    assert applied(Rewrite(mine, was), theirs) == merged
