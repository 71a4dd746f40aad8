import json
from dataclasses import asdict
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rules.engine.errors import Refusal
from rules.importers.world import export, playable, read_site

CASES = json.loads((Path(__file__).parents[2] / "cases/places.json").read_text())["keys"]
TWO = "## 1. Hall\n{}\n## 2. Old Crypt\n## 3. Well"


def as_far_as(wanted, got):
    if isinstance(wanted, list):
        return [as_far_as(*pair) for pair in zip(wanted, got, strict=True)]
    return {k: as_far_as(wanted[k], got[k]) for k in wanted} if isinstance(wanted, dict) else got


def keys(text):
    return [(each.key, each.name) for each in read_site(text).places]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_command_prints_each_cases_reading(case, tmp_path):
    (file := tmp_path / "key.md").write_text(case["input"].replace("\n", "\r\n"), "utf-8-sig")
    call_command("places", "check", file, "--json", stdout=(out := StringIO()))
    assert as_far_as(case["read"], json.loads(out.getvalue())["places"]) == case["read"]


@pytest.mark.parametrize(
    "form",
    [
        "### {} – {}",
        "## Area {}: {}",
        "# ROOM {} {}",
        "**{}. {}**",
        "**{}. {}.** Dust.",
        "{}) {}",
        "{}. {}: dust lies thick on all of it.",
        "Room {} — {}",
        "{}\t{}",
        "- **{}** {}",
    ],
)
def test_a_place_opens_in_any_usual_way(form):
    wanted = [("1", "Gate"), ("2", "Long Hall"), ("3", "Crypt")]
    assert keys("The Barrow\n\n" + "\nDust.\n\n".join(form.format(*e) for e in wanted)) == wanted


def test_numbered_lists_and_chapters_are_not_places():
    rumors, wanted = "d3 Rumors\n1. Gold\n2. Rats\n3. A ghost\n\n", [("1", "Gate"), ("2", "Hall")]
    assert keys(f"{rumors}1. Gate\nA chest:\n1. Rope\n2. Nails\n\nDust.\n2. Hall\nDust.") == wanted
    assert keys(f"## 1. Background\n### D6 Rumors\n{rumors}### 1. Gate\n### 2. Hall") == wanted


def test_a_sentence_is_never_a_name_since_players_would_read_it():
    site = read_site("1. A chest holds gems.\n2. A druid. Wants to join you.")
    assert [(each.name, each.gm) for each in site.places] == [
        ("Room 1", "A chest holds gems."),
        ("Room 2", "A druid. Wants to join you."),
    ]


def test_text_before_the_first_place_and_a_bestiary_after_the_last_are_kept():
    site = read_site("# Barrow\nOld.\n## 1. Gate\n## 2. Hall\nDust.\n## Bestiary\nRat: 2 HP, 4 STR")
    assert (site.name, site.places[1].gm) == ("Barrow", "Dust.")
    assert site.notes == "Old.\n\n## Bestiary\nRat: 2 HP, 4 STR"


def test_a_key_used_twice_is_told_apart_and_named():
    site = read_site("## Level 1\n### 1. Gate\n### 2. Hall\n## Level 2\n### 1. Pit")
    assert [each.key for each in site.places] == ["1", "2", "1/2"]
    assert "used twice" in site.warnings[0]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Exits: 2, 3", [("2", ""), ("3", "")]),
        ("EXITS: N → 2; E -> 3.", [("2", "N"), ("3", "E")]),
        ("**Exits**: north door (2), well (3)", [("2", "north door"), ("3", "well")]),
        ("Exits: a stair to the old crypt, arch to outside", [("2", "stair"), (None, "arch")]),
        ("Exits:\n- North: Room 2\n- rope to [[#3. Well]]", [("2", "North"), ("3", "rope")]),
        ("Exits: iron door, locked, to 2, secret", [("2", "iron door", "secret", "shut")]),
        ("Exits: chute (one-way) to 3", [("3", "chute", "one_way")]),
        ("Exits: door (it is a mimic) to 2", [("2", "door")]),
        ("A hidden tunnel, dug by the traitor, leads to **3**.", [("3", "tunnel", "secret")]),
        ("Doors lead north to area 2 and east to area 3.", [("2", "north door"), ("3", "east")]),
        ("The door holds up to 2 men, or 1 to 3. The key is in area 3.", []),
    ],
)
def test_exits(line, wanted):
    found = [
        (way.target, way.label, *(n for n in ("secret", "shut", "one_way") if getattr(way, n)))
        for way in read_site(TWO.format(line)).exits
    ]
    assert found == wanted


def test_an_exit_has_a_length_and_its_far_end_a_label_of_its_own():
    [road] = read_site(TWO.format("Exits: north road down to 2 (6 watches)")).exits
    assert (road.steps, road.step, road.back_label) == (6, "watch", "south road up")


def test_an_exit_to_nowhere_is_named_and_kept():
    site = read_site(TWO.format("Exits: door to 9, arch to 2"))
    assert ("“door to 9”" in site.warnings[0], site.places[0].gm) == (True, "A way on: door to 9")
    assert [way.target for way in site.exits] == ["2"]


@pytest.mark.parametrize(
    "words",
    [
        "Read aloud: Moths circle a\ndead lamp.\nthe lamp is a mimic",
        "**Boxed text**\n> Moths circle a dead lamp.\n\nA mimic.",
        "> [!READ-ALOUD]\n> Moths circle a dead lamp.%% A mimic. %%",
        "> [!read-aloud]\n> Moths circle a dead lamp.\n> > [!secret]\n> > A mimic.",
        "### Read aloud\nMoths circle a dead lamp.\nA mimic.",
    ],
)
def test_players_get_only_what_is_marked_for_them(words):
    hall = read_site(TWO.format(words)).places[0]
    assert (hall.players, "mimic" in hall.gm) == ("Moths circle a dead lamp.", True)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("a scythe, d8, DEX to avoid", ("A scythe", "1d8", 1, None)),
        ("Gas (d4 STR damage)", ("Gas", "1d4", None, 0)),
        ("Falling roof: Grace save or take 12 STR damage", ("Falling roof", "12", 1, 0)),
        ("A bell rings", ("A bell rings", "", None, None)),
    ],
)
def test_traps(line, wanted):
    assert playable.trap(line, ["Might", "Grace", "Wits"]) == wanted


def test_a_places_stat_lines_and_tables_go_through_their_readers():
    hall, kennel, _ = read_site(CASES[2]["input"]).places
    assert [each.creature.name for each in playable.stat_lines(hall.gm).readings] == ["Tin Hound"]
    assert [row.text for row in playable.tables(kennel.gm)[0].rows] == ["A collar", "A tooth"]


def reading(site):
    exits = [asdict(way) | {"from_prose": None} for way in site.exits]
    return asdict(site) | {"warnings": None, "exits": sorted(exits, key=str)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_an_export_reads_back_the_same(case):
    site = read_site(case["input"])
    site.places[-1].gm += "\nExits: none at all\n## 9. Not a room\n\\Loot: x\nBestiary"
    site.places[-1].gm, site.notes = site.places[-1].gm.strip(), "# 1. Why\nTravel: by the watch"
    site.places[0].name, site.step, site.environment = "The *odd* #1", "watch", "Cave"
    for way in site.exits:
        way.label, way.steps, way.step = "secret door, to 3 (not)", 2, "turn"
    assert reading(read_site(export.markdown(site))) == reading(site)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just some prose.", "No places were found"),
        ('{"results": []}', "not from One Page Dungeon"),
        ('{"rects": [{"x": 1', "cut short"),
        ("## 1. A\x00", "NUL"),
        ("".join(f"## {n}. Room\n" for n in range(2001)), "more than 2,000 places"),
        ("## 1. Hall\n" + "word " * 11_000, "Place 1 has 54,999 characters"),
        ("x" * (2 * 2**20 + 1), "larger than 2 MB"),
    ],
    ids=lambda each: each[:20],
)
def test_a_broken_or_foreign_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_site(text)


def test_the_command_names_a_file_that_it_cannot_read(tmp_path):
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("places", "check", tmp_path / "none.md")


def test_a_comment_among_the_players_words_goes_to_the_gm_and_the_rest_stays():
    text = "## 1. Hall\n> [!read-aloud]\n> A door%% 5% trapped %% stands<!-- a-jar --> here."
    [hall] = read_site(text).places
    assert hall.players == "A door stands here."
    assert hall.gm == "%% 5% trapped %%\n<!-- a-jar -->"


def test_no_break_spaces_are_spaces():
    key = "# Barrow\n\n## 1. Gate (safe)\nExits: north door to 2\n\n## 2. Hall\n"
    assert read_site(key.replace(" ", "\N{NO-BREAK SPACE}")).as_json() == read_site(key).as_json()


def test_a_grid_with_no_title_is_named_by_its_columns():
    grid = "| d2 | Goal | Obstacle |\n|---|---|---|\n| 1 | Gold | Fog |\n| 2 | Fame | Rain |\n"
    names = [each.name for each in playable.tables(grid)]
    assert names == ["Goal", "Obstacle", "Goal and Obstacle"]


def test_every_place_that_is_cut_off_from_the_first_is_named():
    site = read_site("## 1. Hall\n## 2. Den\nExits: door to 3\n## 3. Loft")
    assert site.warnings == ["No way was found from 1 to 2 and 3. You can add exits later."]
