import csv
import io

import pytest

from rules.engine.errors import Refusal
from rules.importers.friction_events import read

HEAD = ["Type", "1 – Boon", "2–3 – Neutral", "4–5 – Annoyance", "6 – Impairing", "66"]
HEIST = ["Heist", "A map: +1d to casing", "Fog, and rain", "Radios are Unreliable", "A dog", "Fire"]
CON = ["Con", "Start with +1 Position", "Music", "A rival", "The ink is Volatile", "Police"]
GRID = [HEAD, HEIST, CON]


def tabbed(grid):
    return "\n".join(map("\t".join, grid))


def markdown(grid):
    head, *body = (f"| {' | '.join(row)} |" for row in grid)
    return "\n".join([head, "|---" * len(grid[0]) + "|", *body])


def commas(grid):
    csv.writer(text := io.StringIO()).writerows(grid)
    return text.getvalue()


def test_cells_and_their_effects_are_read():
    heist, con = read(tabbed(GRID)).types
    assert (heist["name"], heist["neutral"], con["mission_critical"]) == (
        "Heist",
        "Fog, and rain",
        "Police",
    )
    assert heist["effects"] == {
        "boon": {"kind": "dice", "amount": 1, "subject": "casing"},
        "annoyance": {"kind": "unreliable", "amount": 0, "subject": "Radios"},
    }
    assert [each["kind"] for each in con["effects"].values()] == ["position", "volatile"]


@pytest.mark.parametrize("written", [tabbed, markdown, commas])
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    "head",
    [
        HEAD,
        ["", "1", "2-3", "4-5", "6", "66"],
        ["Job", "BOON", "Neutral (only color)", "Annoyance", "Impairing", "Mission Critical"],
    ],
)
def test_every_layout_gives_the_same_table(written, turned, head):
    grid = [head, HEIST, CON]
    assert read(written(list(zip(*grid, strict=True)) if turned else grid)) == read(tabbed(GRID))


def test_a_copy_that_has_lost_its_empty_corner_is_read_either_way_round():
    for grid in (GRID, list(zip(*GRID, strict=True))):
        assert read(tabbed([grid[0][1:], *grid[1:]])).types == read(tabbed(GRID)).types


def test_line_ends_a_byte_order_mark_and_stray_spaces_change_nothing():
    messy = "\ufeff" + tabbed(GRID).replace("\n", " \r\n\r\n").replace("\t", "\u00a0\t ")
    assert read(messy) == read(tabbed(GRID))


def test_what_is_not_part_of_the_grid_is_named():
    assert read(f"Our events\n{tabbed(GRID)}\nBy the GM").left_out == ["Our events", "By the GM"]


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ([HEIST, CON], "No row or column has a header"),
        ([HEAD], "this has 0"),
        ([HEAD, HEIST, HEIST], "two operation types called Heist"),
        ([HEAD, HEIST[:-1]], "The Mission Critical cell of Heist is empty"),
        ([HEAD, [*HEIST[:-1], "x" * 501]], "more than 500 characters"),
        ([HEAD, *([f"Job {n}", *HEIST[1:]] for n in range(31))], "this has 31"),
    ],
)
def test_a_grid_that_cannot_be_used_is_refused_with_the_reason(grid, reason):
    with pytest.raises(Refusal, match=reason):
        read(tabbed(grid))
