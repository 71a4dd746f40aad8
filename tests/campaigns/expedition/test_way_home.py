"""Can we get home?"""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.actions import campaigns
from campaigns.actions.expedition import days, expeditions, turns
from campaigns.actions.party import packs, timers
from campaigns.actions.town import wares
from campaigns.models import Item, Timer, Ware
from rules.engine import clock, odds, procedures
from rules.engine.house_rules import HouseRules
from rules.models import Environment
from tests.campaigns.helpers import change, switch_to

OUT, STAYING, DEEPER = -1, 0, 1


@pytest.fixture
def table(cast):
    cast.stair.do("distance", turns=6, heading=OUT)
    return cast.stair


def way(table):
    return table.get("expedition").context["way"]


def stores(table):
    return {store.name: store.lasts for store in way(table).stores}


def clear(turns, pool, base, spoor=False):
    procedure = procedures.of(HouseRules(), {"pool": pool}, base)
    return odds.ahead(procedure, turns, spoor_waiting=spoor).clear


def screens(cast):
    display = Client().get(f"/display/{cast.stair.campaign.display_token}/")
    return [cast.stair.text("expedition"), cast.isolde.text("home"), display.text]


def test_no_screen_shows_it_until_a_distance_is_set_or_after_it_is_emptied(cast):
    def shown():
        return ['id="way-home"' in page for page in screens(cast)]

    assert shown() == [False] * 3
    cast.stair.do("distance", turns=6, heading=OUT)
    assert shown() == [True] * 3
    cast.stair.do("distance", turns="", heading=OUT)
    assert shown() == [False] * 3


@pytest.mark.parametrize(("heading", "then"), [(OUT, 5), (STAYING, 6), (DEEPER, 7)])
def test_a_turn_counts_down_or_up_and_undo_counts_back(table, heading, then):
    table.do("heading", heading=heading)
    table.turn("2 2 3")
    change(table, waived=True)
    assert table.expedition.from_safety == then
    table.undo()
    table.undo()
    assert table.expedition.from_safety == 6


def test_ruling_rounds_breathers_and_camps_get_the_party_nowhere(table):
    table.turn("1 2 3", step="round")
    table.act(turns.take_breather, "turn", [])
    table.act(turns.camp, [])
    assert table.expedition.from_safety == 6


def test_passing_turns_stops_at_safety_which_is_then_offered(table):
    switch_to(table, "classic")
    table.do("distance", turns=1, heading=OUT)
    table.do("turns", most=10, step="turn")
    assert (table.expedition.turn, table.told()) == (1, ["The party reaches safety."])
    assert "Switch to safety</button>" in table.text("expedition")
    table.refused("no further out", "heading", heading=OUT)


def test_a_heading_cannot_be_taken_back_from_under_the_turns_that_followed_it(table):
    table.do("heading", heading=DEEPER)
    turned = table.campaign.entries.latest("id")
    table.turn("1 2 3")
    table.refused("turn 1", "undo", turned)


def test_the_figures_are_those_of_the_pool_as_it_stands(table):
    table.turn("5 5 2")
    table.turn("1 2 3")
    table.do("distance", turns=6, heading=OUT)
    figures = way(table).figures
    assert figures.clear == pytest.approx(1 - 0.68263, abs=1e-6)
    assert dict(figures.expected) == pytest.approx(
        {"mishaps": 0.62717, "Grinds": 0.62717}, abs=1e-6
    )
    assert "base friction stays at 2" in figures.assumed


def test_each_choice_has_the_figure_that_taking_it_gives(table):
    table.turn("1 2 3")
    *sheds, breather = way(table).figures.choices
    assert [each.clear for each in sheds] == [clear(5, 3, 1), clear(5, 3, 0)]
    assert breather.clear == clear(6, 3, 2)
    assert "the Bronze idol" in sheds[-1].what
    for shed in sheds:
        assert "On the ground" in table.text("packs", moves=shed.moves)
        table.do("packs", moves=shed.moves)
        assert way(table).figures.clear == shed.clear
        table.undo()


def test_the_cheapest_follows_the_campaigns_own_prices(table):
    def first():
        return way(table).figures.choices[0].what

    assert "idol" not in first()
    table.act(wares.add, [Ware(name="Plate armor", price=100_000)])
    assert first() == "Leave the Bronze idol"


def test_a_breather_under_the_underclock_counts_the_larger_die(table):
    switch_to(table, "underclock")
    [breather] = way(table).figures.choices
    assert (
        breather.clear == odds.ahead(procedures.of(HouseRules("underclock"), {"die": 8}), 7).clear
    )


def test_a_players_figures_do_not_change_with_a_waiting_spoor(cast, table):
    table.turn("5 5 2")
    waiting = cast.isolde.get("home").context["table"].expedition.way_home
    assert way(table).figures.clear == clear(5, 2, 2, spoor=True) < waiting.figures.clear
    assert ["only you see it" in page for page in screens(cast)] == [True, False, False]
    table.do("clear-spoor", table.get("expedition").context["spoors"][0])
    assert cast.isolde.get("home").context["table"].expedition.way_home == waiting == way(table)


def test_with_the_odds_hidden_players_see_only_the_distance_and_supplies(cast, table):
    table.act(campaigns.configure, odds_hidden=True)
    assert ["with no encounter" in page for page in screens(cast)] == [True, False, False]
    assert all("6 turns from safety" in page and "Food lasts" in page for page in screens(cast))


def only_a_torch(table, minutes):
    Timer.objects.update(archived=True)
    for light in Item.objects.filter(campaign=table.pk, burn_minutes__gt=0):
        table.act(packs.send, light.pk, "discarded")
    table.act(timers.start, "Torch", minutes * 60, is_light=True)


@pytest.mark.parametrize(("minutes", "lasts"), [(59, False), (60, True)])
def test_light_must_last_every_dark_turn(table, minutes, lasts):
    only_a_torch(table, minutes)
    assert stores(table)["Light"] == lasts
    assert "the light runs out" in way(table).figures.choices[-1].detail


@pytest.mark.parametrize(("hour", "lasts"), [(12, True), (17.5, True), (18, False), (5.5, True)])
def test_under_the_sky_only_the_night_needs_light(table, hour, lasts):
    table.act(
        expeditions.travel, Environment.objects.get(name="Forest"), table.expedition.from_safety
    )
    table.do("heading", heading=STAYING)
    table.turn("1 2 3", step="turn")
    only_a_torch(table, 30)
    table.act(days.set_time, int(hour * clock.HOUR))
    assert stores(table)["Light"] == lasts


def test_food_is_a_ration_each_for_every_day_that_ends_on_the_way(table):
    table.turn("1 2 3", step="watch")
    rations = sum(
        Item.objects.filter(campaign=table.pk, is_ration=True).values_list("uses", flat=True)
    )
    # It is noon, so the first day ends in three watches, and each other in six more.
    watches = 2 + 6 * (rations // 4)
    table.do("distance", turns=watches, heading=OUT)
    assert (way(table).distance, stores(table)["Food"]) == (f"{watches} watches from safety", True)
    table.do("distance", turns=watches + 1, heading=OUT)
    assert not stores(table)["Food"]


def test_it_adds_no_query_to_a_turn(cast):
    def queries(faces):
        with CaptureQueriesContext(connection) as made:
            cast.stair.post("turn", htmx=True, step="turn", faces=faces)
        return len(made)

    queries("1 2 3")
    without = queries("1 2 3 4")
    cast.stair.do("distance", turns=20, heading=OUT)
    queries("1 2 3 4 5")
    assert queries("1 2 3 4 5 6") == without


def test_the_admin_sees_the_distance_and_the_pool(cast, table):
    table.turn("1 2 3")
    page = cast.client.get(reverse("admin:campaigns_campaign_change", args=[table.pk])).text
    assert "5, heading home" in page
    assert "pool 3" in page


def test_a_short_way_does_not_tell_the_party_to_expect_nothing(table):
    table.do("pool", pool=1)
    table.do("distance", turns=1, heading=OUT)
    assert way(table).figures.clear < 1
    assert "Expect" not in table.text("expedition")


def test_a_party_that_travels_by_the_watch_is_asked_for_and_told_its_distance_in_watches(table):
    table.turn("1 2 3", step="watch")
    assert "Watches from safety" in table.text("distance")
    table.do("distance", turns=3, heading=OUT)
    assert table.told() == ["The party heads home, 3 watches from safety."]
