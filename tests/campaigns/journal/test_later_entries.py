"""Change alters the one thing asked for, and taking an entry back spares every later one."""

import pytest

from campaigns.actions.party import characters
from campaigns.models import Event, Spoor, Timer
from rules.models import Row, Ruleset
from tests.campaigns.helpers import change, grind, latest_play, set_number, state


@pytest.fixture
def table(cast):
    return cast.stair


def latest(table):
    return table.campaign.entries.latest("id")


def result(table):
    return [event.text for event in latest_play(table.campaign).events.all()]


def swap(table):
    knife, isolde = table.item("Isolde", "Knife"), table.character("Isolde")
    table.do("move", knife, character=isolde.pk, offset=0)


MEANWHILE = {
    "a swap": swap,
    "loot": lambda table: table.do("gear-list", table.character("Isolde"), text="Chalk"),
    "a hand-over": lambda table: table.do(
        "hand-over", table.item("Isolde", "Knife"), character_id=table.character("Tam").pk
    ),
    "a repair": lambda table: (
        table.do("peril"),
        table.do("repair", table.item("Isolde", "Knife")),
    ),
    "a death": lambda table: table.act(
        characters.edit, table.character("Isolde").pk, status="dead"
    ),
    "other rules": lambda table: Ruleset.objects.update(draft="fear_the_dark"),
}


@pytest.mark.parametrize("meanwhile", MEANWHILE)
def test_changing_a_row_leaves_the_mishap_and_all_since_as_they_are(table, meanwhile):
    table.do("pool", pool=3)
    table.turn("3 3 4 4")
    change(table, victim=table.character("Isolde").pk, slot=3)
    change(table, 1, row=1)
    MEANWHILE[meanwhile](table)
    before = state(table)
    change(table, 1, row=2)
    assert result(table)[0] == "Damaged: Isolde’s Knife."
    assert result(table)[1].startswith("A portcullis")
    assert state(table) == before


def test_an_edit_of_the_table_does_not_reach_into_another_events_change(table):
    table.do("pool", pool=3)
    table.turn("2 2 4 4")
    told = result(table)[1]
    Row.objects.update(text="Rewritten")
    change(table, victim=table.character("Tam").pk)
    assert result(table) == ["Tam loses 2 Guard: 6 → 4.", told]


def test_a_change_keeps_the_same_waiting_spoor_and_does_not_bring_back_a_cleared_one(table):
    table.do("pool", pool=3)
    table.turn("2 2 5 5")
    table.do("clear-spoor", Spoor.objects.get())
    change(table, victim=table.character("Tam").pk)
    assert Spoor.objects.get().archived


def test_a_change_names_the_later_entry_that_it_would_overwrite(table):
    grind(table, "Wren")
    [event] = table.events()
    set_number(table, "Wren", "guard", 4)
    table.refused("in the way: Wren’s Guard", "change", event, victim=table.character("Tam").pk)


def test_what_a_change_left_in_place_is_still_in_the_way_of_an_earlier_entry(table):
    set_number(table, "Wren", "guard", 2)
    lowered = latest(table)
    table.do("pool", pool=3)
    table.turn("2 2 4 4")
    change(table, victim=table.character("Wren").pk)
    set_number(table, "Wren", "guard", 2)
    table.undo()
    change(table, 1, row=2)
    table.refused("the change to turn 1</b>", "undo", lowered)


def test_a_field_that_came_back_to_the_same_value_is_still_changed(table):
    shield = table.item("Bram", "Shield")
    table.do("peril")
    table.do("mishap", shield)
    first = latest(table)
    table.do("repair", shield)
    table.do("mishap", shield)
    page = table.refused("the mishap to Shield</b>", "undo", first)
    assert "Also in the way: the repair of Shield" in page


def test_harm_that_found_nothing_left_is_in_the_way_of_what_took_it(table):
    set_number(table, "Wren", "guard", 0)
    emptied = latest(table)
    table.do("damage", table.character("Wren"), amount=2, save="save1")
    table.refused("the damage to Wren</b>", "undo", emptied)


def test_a_character_is_not_unmade_from_under_what_happened_to_them(table):
    table.act(characters.create, name="Pell")
    added = latest(table)
    table.turn("3 3 2")
    change(table, victim=table.character("Pell").pk, slot=20)
    table.refused("turn 1</b>", "undo", added)


def test_a_stopped_timer_comes_back_with_the_time_that_it_had(table):
    table.do("start-timer", name="Ward", amount=6, unit="turn")
    table.turn("2 2 3")
    table.do("stop-timer", Timer.objects.get())
    stop = latest(table)
    change(table, victim=table.character("Tam").pk)
    table.do("undo", stop)
    assert Timer.objects.filter(archived=False).get().left == 5 * 600


def test_a_stopped_timer_does_not_come_back_having_missed_a_turn(table):
    table.do("start-timer", name="Ward", amount=6, unit="turn")
    table.do("stop-timer", Timer.objects.get())
    stop = latest(table)
    table.turn("2 3 4")
    table.refused("turn 1</b>", "undo", stop)


def test_the_number_appearing_can_be_changed(table):
    Row.objects.update(text="2d6 eel(s)", appearing="2d6")
    table.turn("6 6 2")
    change(table, **{"0/appearing/0:2d6": 11})
    assert Event.objects.filter(entry__standing=True, text="Encounter: 11 eels.").exists()
