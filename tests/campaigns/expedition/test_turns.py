import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions.party import characters, timers
from campaigns.models import Event, PoolRoll, Spoor, Timer
from rules.models import Environment, Row
from tests.campaigns.helpers import (
    edit_settings,
    fear_the_dark,
    set_house_rules,
    state,
    submitted,
)


@pytest.fixture
def table(cast):
    return cast.stair


def place(name):
    return Environment.objects.get(name=name)


def waiting(table):
    return Spoor.objects.filter(campaign=table.pk, archived=False)


@pytest.mark.parametrize("typed", ["1 3 3", "1,3,3", "133", " 1; 3; 3 ", "1-3-3"])
def test_typed_dice_are_read_however_they_are_separated(table, typed):
    table.turn(typed)
    assert PoolRoll.objects.get().faces == [1, 3, 3]


@pytest.mark.parametrize(
    ("typed", "cause"), [("1 3 7", "not “7”"), ("1 3", "takes 3 dice, and you typed 2")]
)
def test_a_wrong_face_or_count_gets_a_message_and_changes_nothing(table, typed, cause):
    table.refused(cause, "turn", faces=typed, step="turn", htmx=True)


def test_one_tap_answers_with_the_drawn_result_and_no_page(table):
    response = table.post("turn", faces="1 1 4", step="turn", htmx=True)
    assert "Respite: the pool resets." in response.text
    assert "<html" not in response.text
    assert f'name="seen" value="{table.campaign.gm_revision}"' in response.text


def test_a_form_sent_twice_passes_one_turn(table):
    token = table.form_token()
    table.do("turn", step="turn", **token)
    table.refused("already done", "turn", step="turn", **token)


def test_a_second_tab_that_has_not_seen_the_last_turn_is_refused(table):
    seen = table.campaign.gm_revision
    table.turn()
    table.refused("moved on", "turn", step="turn", seen=seen)


def test_a_players_edit_does_not_make_the_button_stale(cast, table):
    seen = table.campaign.gm_revision
    cast.isolde.do("adjust", table.character("Isolde"), field="guard", by=-1)
    table.do("turn", step="turn", seen=seen)
    assert table.expedition.turn == 1


def test_a_failure_in_mid_turn_leaves_no_trace(table, monkeypatch):
    before, campaign = state(table), table.campaign
    # The spoor, the pool and the entry have all been written by then.
    monkeypatch.setattr(type(Event.objects), "bulk_create", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.turn("5 5 2")
    assert state(table) == before
    assert (table.campaign.revision, campaign.entries.count()) == (campaign.revision, 1)


@pytest.mark.parametrize(("step", "seconds"), [("round", 10), ("turn", 600), ("watch", 14_400)])
def test_a_step_takes_its_default_game_time(table, step, seconds):
    table.turn(step=step)
    assert table.expedition.seconds == seconds


def test_game_time_per_step_is_a_setting(table):
    edit_settings(table, round_seconds=6)
    table.turn(step="round")
    assert table.expedition.seconds == 6


def test_until_its_first_roll_the_pool_follows_base_friction(table):
    table.do("drop", table.item(None, "Bronze idol"))
    table.turn("2 3")
    table.do("mark", table.item("Bram", "Plate armor"), name="worn")
    assert table.expedition.pool == 2


def test_in_safety_time_passes_with_no_die_and_the_pool_stays(table):
    table.turn("2 3 4")
    table.do("peril")
    table.turn()
    assert (table.expedition.turn, table.expedition.pool, PoolRoll.objects.count()) == (2, 3, 1)
    table.refused("In safety no dice", "turn", step="turn", faces="1234")


def test_a_change_of_environment_keeps_the_pool_and_each_keeps_its_own_spoor(table):
    table.turn("5 5 2")
    table.turn("2 3 4")
    table.do("travel", environment=place("Cave").pk)
    assert table.expedition.pool == 3
    table.turn("5 5 2 3")
    assert {each.environment.name for each in waiting(table)} == {"Dungeon", "Cave"}
    table.do("travel", environment=place("Dungeon").pk)
    table.turn("5 5 2")
    assert table.told()[0].startswith("Encounter: ")
    assert [each.environment.name for each in waiting(table)] == ["Cave"]


def test_a_new_expedition_starts_afresh(table):
    table.turn("5 5 2")
    table.turn("2 3 4")
    table.do("end")
    table.refused("No expedition", "turn", step="turn")
    table.do("begin", name="Again", environment=place("Dungeon").pk)
    assert (table.expedition.turn, table.expedition.pool, waiting(table).count()) == (0, None, 0)


def test_with_no_environment_the_gm_is_asked_to_improvise_and_the_sign_still_waits(table):
    table.do("travel", environment="")
    table.turn("5 5 2")
    table.turn("5 5 2")
    assert table.told() == ["Encounter: improvise who comes."]


def test_passing_several_turns_stops_at_the_first_event(table):
    table.do("turns", most=100, step="turn")
    matched = [roll.bar[2] for roll in PoolRoll.objects.all()]
    assert matched == [False] * (table.expedition.turn - 1) + [True]


def test_passing_several_turns_stops_when_a_timer_ends(table):
    table.do("peril")
    table.do("start-timer", name="Ward", amount=25, unit="minute")
    table.do("turns", most=10, step="turn")
    assert table.told() == ["2 quiet turns.", "Time is up for Ward."]


def test_lighting_a_torch_spends_a_use_and_starts_its_timer(table):
    table.do("light", table.item("Bram", "Torches"))
    table.turn(step="turn")
    timer = Timer.objects.get()
    assert (timer.name, timer.left) == ("Bram’s Torches", 3000)
    assert "Used: Bram’s Torches, 3 → 2." in table.text("journal")


def test_a_nights_rest_needs_safety_takes_eight_hours_and_keeps_the_higher_guard(table):
    table.refused("needs safety", "rest")
    table.act(characters.edit, table.character("Wren").pk, guard=1, guard_dice="5")
    table.act(characters.edit, table.character("Bram").pk, guard=7, guard_dice="5")
    table.do("peril")
    table.do("rest")
    assert (table.character("Wren").guard, table.character("Bram").guard) == (5, 7)
    assert table.expedition.seconds == 8 * 3600


def test_an_encounter_rolled_now_passes_no_time(table):
    table.do("roll", face="encounter")
    assert table.told()[0].startswith("Encounter: ")
    assert (table.expedition.turn, table.expedition.pool) == (0, None)


def test_the_pool_and_a_spoor_can_be_corrected_by_hand(table):
    table.turn("5 5 2")
    table.do("pool", pool=5)
    table.do("clear-spoor", waiting(table).get())
    table.turn("5 5 2 3 4 6")
    assert table.told()[0].startswith("Spoor: ")


def test_a_house_rule_changes_the_next_roll_and_not_the_history(table):
    table.turn("1 1 3")
    set_house_rules(table, ones_never_match=True)
    table.turn("1 1 3")
    assert [roll.bar[2] for roll in PoolRoll.objects.all()] == [True, False]


def test_switching_drafts_mid_campaign_loses_nothing(table):
    set_house_rules(table, grind_amount=3)
    table.turn("5 5 2")
    before, jewelsea = state(table), table.campaign.ruleset_id
    fear_the_dark(table)
    edit_settings(table, ruleset=jewelsea)
    assert state(table) == before


def test_fear_the_darks_grind_follows_the_environments_order(table):
    fear_the_dark(table)
    table.turn("3")
    table.turn("2 2")
    first = place("Dungeon").grind_order.value()[0]
    assert [table.character(name).conditions for name in ("Bram", "Wren")] == [[first], [first]]


def test_a_turns_queries_do_not_grow_with_characters_items_or_history(table):
    def queries():
        table.do("pool", pool=3)
        with CaptureQueriesContext(connection) as captured:
            response = table.post("turn", faces="2 2 4 4", step="round", htmx=True)
        assert "is now" in response.text
        return len(captured)

    fear_the_dark(table)
    for name in ("Ward", "Light"):
        table.act(timers.start, name, 999_999)
    few = queries()
    for n in range(8):
        table.act(characters.create, name=f"Porter {n}", kit=True)
        table.act(timers.start, "Candle", 999_999)
        table.do("pool", pool=0)
        table.turn()
    assert queries() == few


def test_dice_in_brackets_are_a_rows_number_appearing(table):
    Row.objects.update(text="Giant rats (3d1)", appearing="")
    table.turn("6 6 6")
    assert table.told() == ["Encounter: Giant rats (4)."]


@pytest.mark.parametrize(
    ("amount", "unit", "step", "shown"),
    [
        (5, "round", "round", "4 rounds"),
        (40, "minute", "round", "40 min"),
        (1, "hour", "turn", "5 turns"),
    ],
)
def test_a_timer_is_shown_in_the_unit_that_fits(table, amount, unit, step, shown):
    table.do("start-timer", name="Ward", amount=amount, unit=unit)
    table.turn("2 3 4", step=step)
    assert table.get("expedition").context["now"].timers[0].remaining == shown


def test_ending_an_expedition_stops_its_timers_and_says_so(table):
    table.do("light", table.item("Bram", "Torches"))
    table.do("end")
    assert Timer.objects.get().archived
    assert "The timer for Bram’s Torches is stopped." in table.told()


def test_house_rules_keep_to_their_bounds(table):
    typed = submitted(table.get("settings").context["house_rules"], armor_cap=999)
    table.refused("less than or equal to 99", "house-rules", **typed)


def test_the_pool_history_keeps_the_name_of_a_deleted_place(table):
    table.turn("2 3 4")
    table.do("travel", environment=place("Cave").pk)
    place("Dungeon").delete()
    assert '"Dungeon"' in table.text("rolls-csv")
