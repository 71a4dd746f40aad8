import json
from dataclasses import asdict

import pytest

from rules.importers.stat_lines import read_chapter
from tests.rules import cases


@pytest.mark.parametrize(
    "case", cases.load("creatures")["creatures"], ids=lambda case: case["name"]
)
def test_a_worked_case_is_read_as_given(case):
    read = [
        json.loads(json.dumps(asdict(each.creature)))
        for each in read_chapter(case["input"]).readings
    ]
    assert [{key: each[key] for key in each if key != "notes"} for each in read] == case["read"]


def test_a_creature_with_no_guard_is_named_and_lends_nothing_to_the_one_above():
    chapter = read_chapter("Orc: 6 HP, axe (d8)\nThing: STR 14, DEX 10, WIL 10, bite (d6)")
    [orc] = (each.creature for each in chapter.readings)
    assert [each.name for each in orc.attacks] == ["axe"]
    assert "Line 2 was left out" in chapter.warnings[0]
