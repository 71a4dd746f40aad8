import pytest

from rules.engine.library.tables import appearing
from tests.rules import cases
from tests.rules.importers.reading import one, rows

CASES = cases.load("tables")["tables"]
SAVED = {
    "as it is": lambda text: text,
    "with Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "with old Mac line ends": lambda text: text.replace("\n", "\r"),
    "with a byte-order mark": lambda text: f"\ufeff{text}",
    "with no last line end": lambda text: text.rstrip("\n"),
    "double spaced": lambda text: "\n" + text.replace("\n", "\n\n"),
    "with trailing spaces": lambda text: text.replace("\n", "  \n"),
    "in a code fence": lambda text: f"```text\n{text}\n```\n",
}
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])


@every_case
@pytest.mark.parametrize("saved", SAVED)
def test_the_worked_cases(case, saved):
    draft = one(SAVED[saved](case["input"]))
    assert draft.dice == case["dice"]
    assert rows(draft) == list(map(tuple, case["rows"]))
    assert bool(draft.warnings) == case.get("warns", False)
    assert not draft.left_out
    if "appearing" in case:
        assert [str(appearing(row)) for row in draft.rows] == case["appearing"]


@every_case
def test_letter_case_changes_only_the_letters(case):
    draft = one(case["input"].upper().replace("&AMP;", "&amp;"))
    assert draft.dice == case["dice"]
    assert rows(draft) == [(low, high, text.upper()) for low, high, text in case["rows"]]


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["input"][0] != "{"], ids=lambda case: case["name"]
)
def test_a_title_above_changes_no_row(case):
    draft = one(f"Notes for Tuesday\n\n{case['input']}")
    assert (draft.dice, rows(draft)) == (case["dice"], list(map(tuple, case["rows"])))
