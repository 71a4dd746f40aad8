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
