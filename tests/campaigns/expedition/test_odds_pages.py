from fractions import Fraction

import pytest
from django.test import Client

from campaigns.actions.crew import crews
from campaigns.templatetags.drawing import percent
from rules.engine.crew.action_roll import Result
from tests.campaigns.helpers import fear_the_dark, run_score


@pytest.fixture
def table(cast):
    return cast.stair


def chances(table):
    return table.get("expedition").context["chances"]


def test_the_chance_of_monsters_counts_a_waiting_spoor(table):
    assert (chances(table).trouble, chances(table).monsters) == (
        Fraction(65, 216),
        Fraction(13, 216),
    )
    table.turn("5 5 2")
    assert chances(table).monsters == Fraction(26, 216)


def test_the_page_says_what_the_load_costs_under_jewelsea_alone(table):
    advice = "Leave the Bronze idol and an encounter comes every 11 turns, not every 8."
    assert advice in table.text("expedition")
    fear_the_dark(table)
    assert "monsters come every" not in table.text("expedition")


def test_the_crew_page_gives_the_odds_of_this_roll_and_of_the_plan(cast):
    table = cast.haul
    run_score(table)
    table.act(crews.correct, "set-up", friction=7)
    context = table.get("crew", plan="2, 1, 0", bonus="-1").context
    assert context["this_roll"].no_new_entropy == Fraction(1, 36)
    plan = context["forecast"].plan
    assert (plan.no_new_entropy, plan.expected_entropy) == (Fraction(187, 288), Fraction(4, 9))
    assert list(context["forecast"].results) == list(Result)
    assert sum(context["forecast"].results.values()) == 1


def test_a_plan_that_is_not_dice_gets_a_message(cast):
    run_score(cast.haul)
    assert "like 3 2 0" in cast.haul.text("crew", plan="lots")


def test_the_checks_that_the_pool_replaces_stand_beside_it(db, client):
    rows = {row[0]: row for row in client.get("/odds/").context["monsters"].rows}
    assert (rows["Classic check"][4], rows["Classic check"][6]) == ("66.5", "88.8")
    assert rows["Underclock"][-1] == "5.9"


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "<1%"), (0.3009, "30%"), (0.999, ">99%"), (1, "100%")]
)
def test_an_unlikely_thing_is_not_shown_as_impossible(chance, shown):
    assert percent(chance) == shown


def test_half_a_point_rounds_up():
    assert [percent(1 / 8), percent(3 / 8), percent(1 / 16, 1)] == ["13%", "38%", "6.3%"]


def test_the_link_shows_a_comparison_to_anyone(db):
    chosen = Client().get("/odds/", {"a-draft": "jewelsea", "a-ones_never_match": "on"}).context
    shared = Client().get(chosen["link"]).context
    assert [side.title for side, *_ in shared["sides"]] == [
        "Second draft (Jewelsea), 1s never match",
        "First draft (Fear the Dark)",
    ]
