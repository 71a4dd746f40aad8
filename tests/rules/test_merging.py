import pytest

from rules.engine.errors import Refusal
from rules.engine.merging import MAX_LINES, Rewrite, applied


@pytest.mark.parametrize(
    ("was", "mine", "theirs", "merged"),
    [
        ("a", "a\nmine", "a", "a\nmine"),
        ("a", "a\r\nmine", "a\ntheirs", "a\ntheirs\nmine"),
        ("", "mine", "theirs", "theirs\nmine"),
        ("a\nb\nc", "A\nb\nc", "a\nb", "A\nb"),
        ("a\nb", "a\nmine", "a\ntheirs", "a\ntheirs\nmine"),
        ("a", "a\nsame", "a\nsame", "a\nsame"),
        ("a\nb", "A\nb", "a\nB", "A\nB"),
        ("a", "A", "a\ntheirs", "A\ntheirs"),
        ("a", "a\n\nmine", "a\n\ntheirs", "a\n\ntheirs\n\nmine"),
        ("a\nb", "", "a\nb\ntheirs", "theirs"),
    ],
)
def test_both_edits_are_kept(was, mine, theirs, merged):
    assert applied(Rewrite(mine, was), theirs) == merged


def test_a_very_long_text_is_saved_but_not_merged():
    long = "a\n" * (MAX_LINES + 1)
    assert applied(Rewrite(f"{long}mine", long), long) == f"{long}mine"
    with pytest.raises(Refusal, match="Copy what you wrote"):
        applied(Rewrite(f"{long}mine", long), f"theirs\n{long}")
