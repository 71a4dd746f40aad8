"""Change, on a turn that has been played."""

import pytest

from campaigns.models import PoolRoll, Timer
from rules.models import Environment, Row, Table
from tests.campaigns.helpers import (
    change,
    grind,
)


@pytest.fixture
def table(cast):
    return cast.stair


def test_change_gives_the_victim_and_keeps_the_other_events_rolls(table):
    table.do("pool", pool=3)
    table.turn("2 2 6 6")
    encounter = table.told()[1]
    for name in ("Bram", "Wren"):
        change(table, victim=table.character(name).pk)
    assert table.told() == ["Wren loses 2 Guard: 4 → 2.", encounter]
    assert [table.character(name).guard for name in ("Bram", "Isolde", "Tam")] == [6, 5, 6]
    assert PoolRoll.objects.filter(entry__standing=True).count() == table.expedition.turn == 1


def test_change_gives_the_table_row_and_the_rolled_number_stands_in_its_text(table):
    Row.objects.filter(low=12).update(text="1d1+2 eel(s)", appearing="1d1+2")
    table.turn("6 6 2")
    change(table, row=12)
    assert table.told() == ["Encounter: 3 eels."]


def test_a_waived_match_still_resets_the_pool_and_can_be_brought_back(table):
    grind(table, "Wren")
    change(table, waived="on")
    assert (table.character("Wren").guard, table.expedition.pool) == (4, 2)
    change(table, waived="")
    assert table.character("Wren").guard == 2


def test_notes_and_reveals_do_not_block_a_change_and_a_reveal_lasts(table):
    table.do("pool", pool=3)
    table.turn("2 2 6 6")
    table.do("reveal", table.events()[1])
    table.do("note", text="They run.")
    change(table, victim=table.character("Tam").pk)
    assert [event.revealed for event in table.events()] == [False, True]


def test_only_the_latest_turn_can_be_changed(table):
    table.turn("2 2 3")
    [event] = table.events()
    table.turn("2 3 4")
    table.refused("latest turn", "change", event, victim=table.character("Tam").pk)


def test_a_turn_is_replayed_where_it_was_played(table):
    table.turn("4 4 3")
    [event] = table.events()
    table.do("travel", environment=Environment.objects.get(name="Cave").pk)
    table.do("change", event, row=2)
    assert table.told()[0].startswith("A portcullis")
    assert table.expedition.environment.name == "Cave"


def test_a_change_leaves_alone_a_torch_that_was_lit_after_the_turn(table):
    table.turn("2 2 3")
    table.do("light", table.item("Bram", "Torches"))
    change(table, victim=table.character("Tam").pk)
    assert Timer.objects.get().left == 3600


def test_the_first_turn_can_be_changed_after_base_friction_has(table):
    table.turn("2 2 3")
    table.do("drop", table.item(None, "Bronze idol"))
    change(table, victim=table.character("Tam").pk)
    assert table.told() == ["Tam loses 2 Guard: 6 → 4."]


def test_a_co_gm_cannot_read_the_owners_table_by_change_or_export(cast, table):
    Row.objects.filter(low=12).update(text="XUNROLLED")
    for model in (Environment, Table):
        model.objects.filter(name__startswith="Dungeon").update(owner=cast.user)
    table.turn("6 6 2")
    change(table, row=1)
    [event], rival = table.events(), cast.rival
    table.do("add-gm", user="rival")
    rival.pk = table.pk
    for route in (("change", event), ("export",)):
        assert "XUNROLLED" in table.text(*route)
        assert "XUNROLLED" not in rival.text(*route)
