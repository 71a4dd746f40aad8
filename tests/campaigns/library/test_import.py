import json

import pytest

from campaigns.models import Spoor
from rules import storage
from rules.models import Environment, Row, Table
from tests.pasting import MARKUP, NOTE, SOUNDS, confirm, imported, numbered, sealed, upload


def own_tables(cast):
    return list(Table.objects.filter(owner=cast.user).values_list("name", flat=True))


def spoor_here(table):
    return Spoor.objects.get(environment=table.expedition.environment, archived=False)


def use_here(table, role, text=SOUNDS):
    return imported(table, text, use=f"here {role}", place=table.expedition.environment_id or "")


def test_a_preview_shows_everything_and_saves_nothing(cast):
    page = cast.stair.post("import-tables", text="d4 Crypt\n1-2 2d6 rats\n4 A shade\n\nPage 3").text
    for shown in ("1d4, 2 rows", "<td>2d6</td>", "no row covers 3", "not part of a table: Page 3"):
        assert shown in page
    assert own_tables(cast) == []


def test_a_tap_saves_it_under_the_name_given(cast):
    table = imported(cast.stair, name0="Noises 🦇")
    assert (table.name, table.owner, table.dice) == ("Noises 🦇", cast.user, "1d6")
    assert [(row.low, row.high) for row in table.rows.all()] == [(1, 2), (3, 5), (6, 6)]


def test_a_second_tap_does_not_save_it_twice(cast):
    assert imported(cast.stair) == imported(cast.stair)
    imported(cast.stair, SOUNDS.replace("rats", "bats"))
    assert own_tables(cast) == ["Night sounds"] * 2


def test_an_upload_is_named_after_its_file(cast):
    preview = cast.stair.post("import-tables", file=upload("smells.txt", "\ufeffAsh\r\nRot\r\n"))
    cast.stair.do("import-tables", previewed=sealed(preview))
    assert own_tables(cast) == ["smells"]


def test_the_gm_picks_among_columns_and_sees_what_was_left_out_of_any(cast):
    unpicked = confirm(cast.stair, NOTE).text
    assert "Tick the tables" in unpicked
    assert "Some words first." in unpicked.partition('id="preview"')[2]
    imported(cast.stair, NOTE, pick1="on")
    assert own_tables(cast) == ["Weather: Winter"]
    imported(cast.stair, NOTE, everything="on")
    assert len(own_tables(cast)) == 3


@pytest.mark.parametrize(("choices", "dice"), [({}, "1d3"), ({"fix0": "on"}, "1d2")])
def test_a_formula_one_too_high_is_fixed_only_if_asked(cast, choices, dice):
    results = [{"range": [n, n], "text": f"Row {n}"} for n in (1, 2)]
    text = json.dumps({"name": "Off", "formula": "1d3", "results": results})
    assert "Roll it with 1d2" in cast.stair.post("import-tables", text=text).text
    assert imported(cast.stair, text, **choices).dice == dice


def test_using_it_in_a_shared_place_takes_a_copy_with_the_waiting_spoor(cast):
    stair, shared = cast.stair, cast.stair.expedition.environment
    stair.turn("5 5 2")
    waiting, before = spoor_here(stair), shared.value()
    table = use_here(stair, "encounters")
    own = stair.expedition.environment
    assert (own.owner, own.name, own.encounters) == (cast.user, shared.name, table)
    assert (own.events, own.grind_order) == (shared.events, shared.grind_order)
    assert spoor_here(stair) == waiting
    assert Environment.objects.get(pk=shared.pk).value() == before
    assert "Night sounds" not in cast.isolde.text("journal")

    stair.undo()
    assert (stair.expedition.environment, spoor_here(stair)) == (shared, waiting)


def test_the_next_event_comes_from_it(cast):
    use_here(cast.stair, "events", "d2 Omens\n1-2 The moon blinks")
    cast.stair.turn("4 4 2")
    assert "The moon blinks" in cast.stair.told()[0]


def test_a_second_table_goes_into_the_same_copy(cast):
    events, encounters = use_here(cast.stair, "events"), use_here(cast.stair, "encounters", "a\nb")
    own = Environment.objects.get(owner=cast.user)
    assert (own.events, own.encounters) == (events, encounters)


def test_somewhere_uncharted_becomes_an_environment(cast):
    cast.stair.do("travel", environment="")
    cast.stair.turn("5 5 2")
    table, expedition = use_here(cast.stair, "events"), cast.stair.expedition
    assert (expedition.environment.name, expedition.environment.events) == (expedition.name, table)
    assert spoor_here(cast.stair) == Spoor.objects.get()


def test_it_can_found_a_new_environment(cast):
    table = imported(cast.stair, use="new encounters", new_name="Moor")
    moor = Environment.objects.get(owner=cast.user)
    assert (moor.name, moor.encounters, moor.events) == (
        "Moor",
        table,
        Table.objects.get(name="Dungeon events"),
    )
    assert moor.grind_order.value()


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        (SOUNDS, {"use": "here events", "place": 10**30}, "moved on"),
        (SOUNDS, {"use": "elsewhere"}, "valid choice"),
        (SOUNDS, {"use": "new events", "new_name": "a\x00"}, "Null characters"),
        (SOUNDS, {"name0": "x" * 101}, "at most 100"),
        (NOTE, {"use": "new events", "pick0": "on", "pick1": "on"}, "just one table"),
    ],
)
def test_a_failed_import_writes_nothing_and_keeps_what_was_typed(cast, text, choices, cause):
    rows = Row.objects.count()
    page = confirm(cast.stair, text, **{"name0": "My name"} | choices).text
    assert cause in page
    assert text in page
    assert choices.get("name0", "My name") in page
    assert (own_tables(cast), Row.objects.count()) == ([], rows)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"text": " \n"}, "empty"),
        ({"text": "1 a\n2 b\x00"}, "Null characters"),
        ({"text": "🦇"}, "no table"),
        ({"text": "a\n" * 1_100_000}, "larger than 2 MB"),
        ({"text": numbered(2_001)}, "2,000 rows at most"),
        ({"text": '{"name": "Wren", "hp": 3, "strength": 9, "dexterity": 9}'}, "character"),
        ({"text": '{"results": [{"range": [1'}, "JSON"),
        ({"previewed": "stale"}, "out of date"),
        ({"file": b""}, "empty"),
        ({"file": b"\xff\xfe1\x00"}, "not UTF-8"),
        ({"file": b"a\n" * 1_100_000}, "larger than 2 MB"),
    ],
)
def test_what_is_no_table_gets_its_reason(cast, given, cause):
    given = {"file": upload("t.txt", given["file"])} if "file" in given else given
    alert = cast.stair.post("import-tables", **given).text.partition('alarm" role="alert">')[2]
    assert cause in alert.partition("</div>")[0]


@pytest.mark.parametrize("limit", ["tables", "rows"])
def test_past_a_gms_limit_none_of_a_file_is_saved(cast, monkeypatch, limit):
    if limit == "tables":
        Table.objects.bulk_create(Table(name="t", dice="1d6", owner=cast.user) for _ in range(998))
    else:
        monkeypatch.setattr(storage, "MAX_ROWS_IN_ALL", 5)
    before = own_tables(cast)
    assert "Delete some first" in confirm(cast.stair, NOTE, everything="on").text
    assert own_tables(cast) == before
    assert imported(cast.rival).owner != cast.user


def test_markup_stays_text_in_the_preview(cast):
    page = confirm(cast.stair, f"1 </textarea>{MARKUP}\n2 =1+1", name0=MARKUP, use="?").text
    assert MARKUP not in page
    assert "=1+1" in page
