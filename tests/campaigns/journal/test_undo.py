import pytest

from campaigns import journal
from campaigns.actions.crew import clocks
from campaigns.actions.expedition import turns
from campaigns.actions.party import items
from campaigns.models import Clock, Item, Spoor, Timer
from rules.models import CrewRuleset, Environment, Gear
from tests.campaigns.helpers import (
    action,
    change,
    edit_settings,
    grind,
    latest_play,
    run_score,
    set_number,
    state,
)

pytestmark = pytest.mark.postgresql


@pytest.fixture
def table(cast):
    return cast.stair


def test_one_undo_restores_the_last_ration_the_spoor_the_pool_the_timers_and_a_guard_of_one(table):
    wren, rations = table.character("Wren"), table.item("Wren", "Rations")
    for name in ("Bram", "Isolde", "Tam"):
        table.do("remove-character", table.character(name))
    set_number(table, "Wren", "guard", 1)
    table.act(items.edit, rations.pk, uses=1)
    table.do("pool", pool=1)
    table.turn("5 5")
    table.do("start-timer", name="Ward", amount=1, unit="turn")
    table.do("pool", pool=5)
    before = state(table)

    with journal.write(table.campaign, journal.Author("gm")) as game:
        given = {"2/pool": [2, 2, 3, 3, 5, 5], "2/inventory/0/slot": 4}
        game.roller = lambda _, roller=game.roller: roller(given)
        turns.next_turn(game, "turn")
    assert table.character("Wren").guard == 0
    assert Item.objects.get(pk=rations.pk).archived
    assert Spoor.objects.get().archived
    assert Timer.objects.get().archived

    table.undo()
    assert state(table) == before
    assert table.character(wren.name).guard == 1


def test_undo_walks_back_step_after_step_and_redo_walks_forward(table):
    states = [state(table)]
    for _ in range(4):
        table.turn()
        states.append(state(table))
    for expected in reversed(states[:-1]):
        table.undo()
        assert state(table) == expected
    assert journal.next_steps(table.campaign)[0] is None
    for expected in states[1:]:
        table.redo()
        assert state(table) == expected


def test_the_button_names_what_it_undoes(table):
    table.turn()
    assert "Undo <small>turn 1</small>" in table.text("expedition")


def test_doing_something_new_ends_redo(table):
    table.turn()
    table.undo()
    table.do("note", text="Instead.")
    assert journal.next_steps(table.campaign)[1] is None


def test_undo_is_an_entry_and_history_is_not_rewritten(table):
    table.turn("1 1 2")
    table.undo()
    entries = table.campaign.entries.order_by("id")[1:]
    assert [(each.kind, each.standing) for each in entries] == [("play", False), ("undo", True)]
    table.refused("undone already", "undo", entries[0])


def test_undoing_a_change_brings_back_the_turn_as_it_was(table):
    grind(table, "Wren")
    before = state(table)
    change(table, victim=table.character("Tam").pk)
    table.undo()
    assert state(table) == before
    assert latest_play(table.campaign).events.get().text == "Wren loses 2 Guard: 4 → 2."


def test_undo_keeps_a_players_later_edit(cast, table):
    table.turn("1 1 2")
    cast.isolde.do("adjust", table.character("Isolde"), field="coins", by=7)
    table.undo()
    assert (table.expedition.turn, table.character("Isolde").coins) == (0, 7)


def test_an_edit_of_the_same_field_is_named_and_can_be_undone_first(cast, table):
    set_number(table, "Isolde", "guard", 3)
    mine = latest(table)
    cast.isolde.do("adjust", table.character("Isolde"), field="guard", by=-1)
    theirs = latest(table)
    page = table.refused("Isolde’s Guard</b>, by Isolde’s player", "undo", mine)
    assert table.url("undo", theirs) in page
    table.do("undo", theirs)
    table.do("undo", mine)
    assert table.character("Isolde").guard == 5


def test_an_item_is_not_undone_into_a_slot_that_is_taken_now(cast, table):
    table.do("drop", table.item("Isolde", "Knife"))
    dropped = latest(table)
    cast.isolde.do("gear", table.character("Isolde"), gear=Gear.objects.get(name="Chalk").pk)
    table.refused("adding Chalk</b>", "undo", dropped)


def test_undoing_a_creation_archives_it(table):
    table.do("gear", table.character("Tam"), gear=Gear.objects.get(name="Chalk").pk)
    table.undo()
    assert Item.objects.get(name="Chalk").archived


def test_a_mishap_shows_on_its_item_only_while_it_stands(table):
    shield = table.item("Bram", "Shield")
    table.do("mishap", shield, note="a falling block")
    assert "a falling block" in table.text("item", shield)
    table.undo()
    assert "a falling block" not in table.text("item", shield)


def test_undo_says_so_when_the_place_to_go_back_to_is_deleted(table):
    table.do("travel", environment=Environment.objects.get(name="Cave").pk)
    Environment.objects.get(name="Dungeon").delete()
    entry = latest(table)
    table.refused("environment has been deleted", "undo", entry)


def latest(table):
    return table.campaign.entries.latest("id")


def test_a_step_is_not_undone_from_under_what_was_done_in_its_phase(cast):
    run_score(cast.haul)
    ended = latest(cast.haul)
    cast.vega.do("downtime", "other", **action(cast.haul, "Vega", what="sleeps"))
    cast.haul.refused("Vega’s action</b>", "undo", ended)


def test_undo_does_not_leave_a_campaign_with_no_rules(table):
    edit_settings(table, crew_ruleset=CrewRuleset.objects.get().pk)
    added = latest(table)
    edit_settings(table, ruleset="")
    table.refused("the change of settings</b>", "undo", added)


def test_undo_does_not_leave_two_spoors_waiting_in_one_place(table):
    table.turn("5 5 2")
    table.do("clear-spoor", Spoor.objects.get())
    cleared = latest(table)
    table.turn("5 5 2")
    table.refused("turn 2</b>", "undo", cleared)


def test_undo_does_not_overfill_a_clock(cast):
    table = cast.haul
    table.act(clocks.add, name="Hull", segments=4, filled=4)
    hull = Clock.objects.get(name="Hull")
    table.act(clocks.edit, hull.pk, segments=8)
    grown = latest(table)
    table.do("tick", hull, by=1)
    table.refused("the tick of Hull</b>", "undo", grown)
