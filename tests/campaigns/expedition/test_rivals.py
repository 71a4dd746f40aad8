"""Playing by the checks that the pool replaces."""

import csv
import io
import json
from fractions import Fraction

import pytest
from django.test import Client

from campaigns import transfer
from campaigns.actions.expedition import turns
from campaigns.actions.party import timers
from campaigns.models import PoolRoll, Spoor, Timer
from rules.engine import procedures
from rules.engine.errors import Refusal
from rules.engine.pool import Face
from tests.campaigns.helpers import change, import_campaign, set_house_rules, state, switch_to

each_rival = pytest.mark.parametrize("key", [each.key for each in procedures.RIVALS])
# For each, turns that end in an encounter.
TO_MONSTERS = {"classic": ["", "1"], "overloaded": ["1"], "underclock": ["6 6 5", "4"]}


@pytest.fixture
def table(cast):
    return cast.stair


def meet(table, key):
    switch_to(table, key)
    for faces in TO_MONSTERS[key]:
        table.turn(faces)


def imported(cast, file):
    return import_campaign(file, cast.user)


def lit(table):
    return dict(Timer.objects.filter(archived=False).values_list("name", "left"))


def light(table, **minutes):
    Timer.objects.update(archived=True)
    for name, left in minutes.items():
        table.act(timers.start, name, left * 60, name == "Secret", is_light=True)


@each_rival
def test_an_encounter_opens_and_can_be_changed_undone_and_redone(table, key):
    meet(table, key)
    assert table.expedition.encounter
    played = state(table)
    change(table, waived=True)
    assert table.told() == ["Encounter: waived."]
    assert table.expedition.encounter is None
    assert table.expedition.checks == played["Expedition"][0]["checks"]
    table.undo()
    table.undo()
    assert table.expedition.turn == len(TO_MONSTERS[key]) - 1
    table.redo()
    assert state(table) == played


@pytest.mark.parametrize("key", procedures.BY_KEY)
def test_every_screen_draws_every_procedure(cast, table, key):
    switch_to(table, key)
    table.do("turns", most=6, step="turn")
    now = table.get("expedition").context["check"]
    assert now.key == key
    display = Client().get(f"/display/{table.campaign.display_token}/").text
    assert now.status in cast.isolde.text("home")
    assert now.status in display
    assert f"{now.noun.capitalize()} history" in table.text("rolls")
    assert table.get("rules").context["headlines"]
    for route in (
        "rules-charts",
        "settings",
        "party",
        "packs",
        "breather",
        "camp",
        "pool",
    ):
        assert table.get(route).status_code == 200


def test_switching_in_mid_play_loses_nothing(table):
    table.turn("5 5 2")
    table.turn("1 2 3")
    switch_to(table, "underclock")
    table.turn("4")
    switch_to(table, "overloaded")
    set_house_rules(table, face_6=Face.GRIND.value)
    table.turn("4")
    switch_to(table, "jewelsea")
    table.turn("2 3 4 5")
    assert table.expedition.memory == {"pool": 4, "count": 16, "die": 6, "exhausted": 1}
    assert table.campaign.rules.face_6 == Face.GRIND
    assert Spoor.objects.filter(archived=False).count() == 1
    assert [roll.bar[1] for roll in PoolRoll.objects.all()] == [3, 3, 16, 4, 4]


@each_rival
def test_ruling_no_rival_is_rolled_for_a_combat_round(table, key):
    switch_to(table, key)
    table.do("turns", most=30, step="round")
    assert (table.expedition.turn, table.expedition.checks) == (30, {})
    assert not PoolRoll.objects.exists()
    table.refused("no die is rolled in a combat round", "turn", step="round", faces="1")


def test_ruling_a_waiting_spoor_is_also_the_next_encounter_rolled_by_hand(table):
    switch_to(table, "overloaded")
    table.turn("2")
    assert "arrives on the next Encounter" in table.text("expedition")
    table.do("roll", face="encounter")
    assert "the waiting spoor arrives" in table.events()[0].detail
    assert not Spoor.objects.filter(archived=False).exists()


def test_lights_gutter_and_go_out_and_then_the_turn_burns_them(table):
    switch_to(table, "overloaded")
    light(table, Lamp=240, Torch=60, Secret=30)
    before = lit(table)
    table.turn("5")
    assert lit(table) == {"Lamp": 110 * 60, "Torch": 20 * 60, "Secret": 20 * 60}
    table.turn("6")
    assert table.told() == ["Burned out: Torch."]
    assert lit(table) == {"Lamp": 100 * 60, "Secret": 10 * 60}
    change(table, waived=True)
    assert lit(table)["Torch"] == 10 * 60
    for _ in range(3):
        table.undo()
    assert lit(table) == before


def test_exhaustion_is_on_every_screen_until_a_breather_even_in_safety(cast, table):
    switch_to(table, "overloaded")
    table.turn("4")
    assert "take a breather next turn, or" in cast.isolde.text("home")
    table.do("peril")
    table.turn()
    assert table.expedition.checks == {"exhausted": 1}
    table.act(turns.take_breather, "turn", [])
    assert "take a breather next turn, or" not in table.text("expedition")


def test_a_guttering_light_does_not_stop_a_camp(table):
    switch_to(table, "overloaded")
    table.act(turns.camp, [], (5,), (5,))
    assert (table.expedition.turn, table.expedition.camp_watches) == (2, None)


def test_the_underclocks_die_grows_with_breathers_until_a_night_or_a_new_expedition(table):
    switch_to(table, "underclock")
    assert "Type your d8" in table.text("breather")
    table.do("breather", step="turn", faces="81")
    assert table.expedition.checks == {"count": 11, "die": 8}
    assert '<b class="die">8</b>' in table.text("expedition")
    table.do("peril")
    table.do("rest")
    assert table.expedition.checks == {"count": 11, "die": 6}
    table.do("end")
    table.do("begin", name="Again")
    assert table.get("expedition").context["check"].count == 20


def test_noise_rolls_the_underclock_and_no_time_passes(table):
    switch_to(table, "underclock")
    table.do("call-check", faces="6 6 5")
    assert [event.code for event in table.events()] == ["check.called", "spoor"]
    now = table.expedition
    assert (now.turn, now.seconds, now.checks["count"]) == (0, 0, 3)
    change(table, waived=True)
    assert not Spoor.objects.filter(archived=False).exists()
    table.do("peril")
    table.refused("In safety", "call-check")


def test_only_the_underclock_hears_noise(table):
    table.refused("only as time passes", "call-check")


def test_the_count_and_the_die_can_be_corrected(table):
    switch_to(table, "underclock")
    table.do("pool", count=4, die=8)
    assert table.told() == ["The Underclock is set to 4, with a d8."]
    assert table.get("expedition").context["chances"].monsters == Fraction(1, 2)
    table.refused("less than or equal to 20", "pool", count=21, die=8)


def test_settings_offer_only_the_chosen_procedures_house_rules(table):
    offered = {}
    for key in procedures.BY_KEY:
        switch_to(table, key)
        fields = table.get("settings").context["house_rules"].fields
        offered[key] = fields.keys() & {"ones_never_match", "check_every", "face_1"}
    assert {key: names for key, names in offered.items() if names} == {
        "classic": {"check_every"},
        "overloaded": {"face_1"},
    }


@pytest.mark.parametrize("played", ["overloaded", "jewelsea"])
def test_the_charts_follow_an_edit_of_the_faces(table, played):
    switch_to(table, "overloaded")
    set_house_rules(table, face_6=Face.ENCOUNTER.value)
    switch_to(table, played)
    own = table.get("rules-charts").context
    rows = {row[0]: row for row in own["monsters"].rows}
    assert rows["Overloaded die, 6: Encounter"][-1] == "3.0"


def test_a_die_with_no_encounter_is_said_to_bring_none(db, client):
    page = client.get("/odds/", {"a-draft": "overloaded", "a-face_1": 0})
    assert page.context["monsters"].rows[0][-1] == "never"


def test_how_it_played_counts_each_roll_under_its_own_procedure(table):
    meet(table, "classic")
    switch_to(table, "overloaded")
    table.turn("5")
    shown = table.get("rules").context
    tallies = {name: figures for name, *figures in shown["report"].tallies}
    assert {each.ruleset for each in shown["scopes"]} == {"Classic check", "Overloaded die"}
    assert tallies["Encounter"] == [0, pytest.approx(1 / 6)]
    assert tallies["Lights gutter"] == [1, pytest.approx(1 / 6)]


def play_them_all(table):
    for key in TO_MONSTERS:
        meet(table, key)
    table.act(turns.take_breather, "turn", [], (7,))


def test_the_csv_names_each_rolls_procedure_and_result(table):
    play_them_all(table)
    text = table.get("rolls-csv").content.decode("utf-8-sig")
    assert [row[3:] for row in csv.reader(io.StringIO(text))][1:] == [
        ["Classic check", "2", "1", "[1]", "Encounter", ""],
        ["Overloaded die", "3", "1", "[1]", "Encounter", ""],
        ["Underclock", "4", "3", "[6 6 5]", "Sign", "3"],
        ["Underclock", "5", "1", "[4]", "Encounter", "20"],
        ["Underclock", "6", "1", "d8 [7]", "", "13"],
    ]


def test_an_export_comes_back_whole(cast, table):
    switch_to(table, "classic")
    set_house_rules(table, check_chance=2)
    play_them_all(table)
    table.do("distance", turns=5, heading=-1)
    exported = transfer.export(table.campaign, cast.user)
    copy = imported(cast, exported)
    assert (copy.rules, copy.expedition.memory) == (table.campaign.rules, table.expedition.memory)
    first, second = json.loads(exported), json.loads(transfer.export(copy, cast.user))
    for section in ("expeditions", "pool_rolls", "expedition_rules"):
        assert first[section] == second[section]


@pytest.mark.parametrize(
    ("section", "member", "value", "message"),
    [
        ("expeditions", "checks", {"die": 7}, "one of 6, 8, 10, 12, 20, not 7"),
        ("pool_rolls", "faces", [6], "The top face rolls again"),
        ("pool_rolls", "before", {"count": 0}, "from 1 to 20, not 0"),
    ],
)
def test_an_export_that_no_play_could_make_is_refused(cast, table, section, member, value, message):
    meet(table, "underclock")
    document = json.loads(transfer.export(table.campaign, cast.user))
    document[section][0][member] = value
    with pytest.raises(Refusal, match=message):
        imported(cast, json.dumps(document).encode())
