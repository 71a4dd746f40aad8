"""A small dungeon of our own, in One Page Dungeon's form."""

import json

import pytest

from rules.engine.errors import Refusal
from rules.importers.world import export, read_site
from tests.rules.importers.world.test_keys import reading


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def door(x, y, dx, dy, kind):
    return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind}


# The entrance hall, and east of it a junction: north to a round room, east by a secret door, and
# south by a locked one.
DOORS = [
    door(1, -1, 0, 1, 3),
    door(3, 1, 1, 0, 1),
    door(4, 0, 0, -1, 0),
    door(5, 1, 1, 0, 6),
    door(4, 2, 0, 1, 5),
]
ROOMS = [rect(0, 0, 3, 3), rect(4, 1), rect(3, -3, 3, 3, rotunda=True), rect(6, 0, 3, 3)]
DUNGEON = {
    "title": "The Cellar",
    "story": "It floods.",
    "rects": [*ROOMS, rect(4, 3, 1, 3), *(rect(each["x"], each["y"]) for each in DOORS)],
    "doors": DOORS,
    "notes": [
        {"text": "A chest of gems.", "ref": "1", "pos": {"x": 7.5, "y": 1.5}},
        {"text": "A pit.", "ref": "2", "pos": {"x": 4.5, "y": 4.5}},
    ],
}


def test_rooms_and_noted_corridors_are_places_and_the_entrance_comes_first():
    site = read_site(json.dumps(DUNGEON))
    assert (site.name, site.notes) == ("The Cellar", "It floods.")
    assert [(each.key, each.name, each.gm, each.players) for each in site.places] == [
        ("3", "Small room", "", ""),
        ("1", "Small room", "A chest of gems.", ""),
        ("2", "Corridor", "A pit.", ""),
        ("4", "Round room", "", ""),
    ]


def test_corridors_are_exits_and_secret_if_a_secret_door_is_on_the_way():
    hall = read_site(json.dumps(DUNGEON)).as_json()["places"][0]
    assert {way["to"]: (way["label"], way["secret"], way["shut"]) for way in hall["exits"]} == {
        None: ("north entrance", False, False),
        "4": ("east door, then north", False, False),
        "2": ("east door, then south", False, True),
        "1": ("east door, then straight on", True, False),
    }


def test_it_exports_with_its_map():
    site = read_site(json.dumps(DUNGEON))
    again = read_site(export.markdown(site))
    assert again.places == site.places
    assert sorted(map(sorted, (way.path for way in again.exits))) == sorted(
        map(sorted, (way.path for way in site.exits))
    )
    assert reading(read_site(export.markdown(again))) == reading(again)


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ({"rects": [{"x": "far"}]}, "Rect 1 needs x, y, w, h"),
        ({"rects": [rect(0, 0, 5000, 5000)]}, "more than 500,000 squares"),
        ({"rects": []}, "no rooms"),
        ({"doors": [7]}, "Door 1 needs"),
        ({"notes": [{"pos": None}]}, "Note 1’s pos"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(broken, cause):
    with pytest.raises(Refusal, match=cause):
        read_site(json.dumps(DUNGEON | broken))
