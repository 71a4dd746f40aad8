import csv
import io

import pytest

from campaigns.actions import campaigns
from campaigns.actions.expedition import expeditions
from tests.campaigns.helpers import action, start_score


def cells(response):
    """Numbers come back as numbers, and the rest as text. The first column is the time."""
    assert response.content.startswith(b"\xef\xbb\xbf")
    file = io.StringIO(response.content.decode("utf-8-sig"), newline="")
    return [row[1:] for row in csv.reader(file, quoting=csv.QUOTE_NONNUMERIC)]


def test_the_pool_history_has_each_standing_roll_with_nothing_to_misread(cast):
    table = cast.stair
    table.do("end")
    table.act(expeditions.begin, "=1+1", None)
    table.do("haul", table.item(None, "Bronze idol"))
    table.turn("1 2 3")
    table.turn("6 6 2 3")
    table.undo()
    table.turn("4 4 4 3")
    assert cells(table.get("rolls-csv")) == [
        ["Expedition", "Environment", "Rules", "Turn", "Dice", "Faces", "Matches", "Pool after"],
        ["'=1+1", "", "Jewelsea", 1, 3, "[1 2 3]", "", 3],
        ["'=1+1", "", "Jewelsea", 2, 4, "[4 4 4 3]", "Environment, twice", 2],
    ]


def test_the_ledger_runs_up_to_the_tracks_and_its_numbers_stay_numbers(cast):
    table = cast.haul
    start_score(table, '@SUM(1,"2")')
    table.do("end-score", magnitude="major", reduction=0)
    table.do("reduce", **action(table, faces="6 2 1"))
    table.undo()
    table.do("reduce", **action(table, faces="4 2 1"))
    assert cells(table.get("ledger-csv", table.crew))[1:] == [
        [0, "Founded", 0, 0, 2, 0, 0, 2, ""],
        [1, '\'@SUM(1,"2"): Major', 3, 0, 0, 3, 0, 2, ""],
        [1, "Okonkwo: Maintenance or Repair", -2, 0, 0, 1, 0, 2, ""],
    ]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ('../"Stair"\r\n<b>', 'filename="stair-b-campaign.json"'),
        ("***", 'filename="grindstone-campaign.json"'),
        ("Öde", "filename*=utf-8''%C3%B6de-campaign.json"),
    ],
)
def test_any_name_makes_a_safe_file_name(cast, name, file):
    cast.stair.act(campaigns.configure, name=name)
    assert cast.stair.get("export")["Content-Disposition"] == f"attachment; {file}"


def test_each_download_is_linked_from_the_page_that_shows_it(cast):
    stair, haul = cast.stair, cast.haul
    for page, link in (("settings", "export"), ("journal", "recap"), ("rolls", "rolls-csv")):
        assert f'href="{stair.url(link)}"' in stair.text(page)
    assert haul.url("ledger-csv", haul.crew) in haul.text("ledger", haul.crew)
