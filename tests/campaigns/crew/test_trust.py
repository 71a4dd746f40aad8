"""The crew's history is honest, and its pages do what they say."""

import re

import pytest
from django.urls import reverse

from campaigns.actions.crew import crews
from campaigns.models import Clock, Event
from rules.models import Operation
from tests.campaigns.helpers import action, operation, run_score, start_score, submitted, tracks


def latest(table):
    return table.campaign.entries.latest("id")


def reactor(table):
    return Clock.objects.get(campaign=table.pk, name="Refit the reactor")


def test_a_reduction_that_found_nothing_left_is_in_the_way_of_the_one_before(table):
    run_score(table, "noticeable")
    table.do("reduce", **action(table, faces="611"))
    first = latest(table)
    table.do("reduce", **action(table, "Sable", "Hack", faces="611"))
    table.refused("Sable’s action", "undo", first)


def test_a_tick_is_taken_back_alone_two_scores_later(table):
    table.do("tick", reactor(table), by=1)
    tick = latest(table)
    run_score(table)
    run_score(table)
    table.do("undo", tick)
    assert (reactor(table).filled, tracks(table)) == (3, (6, 0))


def test_correct_shows_and_sets_the_left_over_friction(table):
    def correct(**changes):
        return submitted(table.get("correct").context["form"], reason="a slip", **changes)

    run_score(table)
    table.do("end-downtime")
    assert table.get("correct").context["form"]["remainder"].value() == 2
    table.do("correct", **correct(friction=0))
    assert table.told() == ["Corrected by hand: Friction 2 → 0, left-over Friction 2 → 0."]
    table.refused("2 of it cannot be left over", "correct", **correct(friction=1, remainder=2))
    table.do("correct", **correct(friction=1, remainder=1))
    assert (table.crew.friction, table.crew.remainder) == (1, 1)


def test_the_admins_ledger_marks_and_filters_undone_lines(cast, table):
    run_score(table)
    table.undo()
    page = reverse("admin:campaigns_ledgerline_changelist")
    marks = re.compile(r'field-stands">(\w+)')
    assert marks.findall(cast.client.get(page, {"entry__standing__exact": 0}).text) == ["Undone"]
    assert marks.findall(cast.client.get(page, {"entry__standing__exact": 1}).text) == ["Standing"]


@pytest.mark.parametrize("plan", ["3 2", "3d6 2d6", "3D, 2D", "3 d6 + 2 dice"])
def test_a_plan_is_read_as_people_write_dice(table, plan):
    table.act(crews.correct, "set-up", friction=4)
    run_score(table)
    page = table.text("crew", plan=plan)
    assert "Read as 2 actions, of 3 and 2 dice." in page
    assert "<b>48%</b>" in page


def test_ten_is_one_pool_and_a_plan_that_is_unclear_is_asked_about(table):
    run_score(table)
    assert "Read as 1 action, of 10 dice." in table.text("crew", plan="10")
    for unclear in ("332", "3d8", "3d62d6"):
        assert "with spaces between" in table.text("crew", plan=unclear)


def test_end_downtime_applies_only_the_numbers_that_it_showed(cast, table):
    run_score(table, "catastrophic")
    phone = cast.vega
    shown = table.get("end-downtime").context["shown"]
    phone.do("downtime", "reduce", **action(table, "Vega", "Sway", faces="11"))
    table.refused("Look again", "end-downtime", shown=shown)
    assert "Entropy 0 → 1" in table.text("end-downtime")


@pytest.mark.parametrize("route", ["end-score", "burn"])
def test_a_scores_previews_follow_the_game(table, route):
    start_score(table)
    assert table.get(route).context["shown"] == table.campaign.revision


def test_a_clock_that_has_paid_no_longer_promises_to(cast, table):
    table.act(crews.correct, "set-up", entropy=3)
    for by in (1, 1, 1, 1, 1, -1):
        table.do("tick", reactor(table), by=by)
    for page in (table.text("crew"), cast.vega.text("crew")):
        assert "its reward has been paid" in page
        assert "when done" not in page


def test_a_clock_that_found_no_entropy_still_pays_when_filled_again(table):
    for by in (1, 1, 1, 1, 1, -1):
        table.do("tick", reactor(table), by=by)
    table.act(crews.correct, "set-up", entropy=3)
    assert "Entropy −1 when done" in table.text("crew")
    table.do("tick", reactor(table), by=1)
    assert tracks(table) == (0, 2)


def test_dice_in_a_friction_event_are_rolled_once(table):
    Operation.objects.filter(name="Social").update(boon="1d100 friends give +1d.")
    run_score(table, "minor")
    table.do("end-downtime", faces="11", operation=operation("Social"))
    text = table.crew.roll.text
    assert re.fullmatch(r"\d+ friends give \+1d\.", text)
    table.do("column", operation=operation("Social"))
    assert table.crew.roll.text == text


def test_a_reveal_names_the_secret_and_every_event_has_a_code(table):
    start_score(table, "{braces} stay")
    table.do("end-score", magnitude="minor", reduction=0)
    assert table.told() == ["{braces} stay is over: Friction 0 → 1."]
    table.do("end-downtime", operation=operation())
    secret = table.events()[-1]
    table.do("reveal-friction")
    assert (table.events()[0].code, table.events()[0].values["reveals"]) == (
        "revealed",
        secret.text,
    )
    assert not Event.objects.filter(kind="crew", code="")


@pytest.mark.parametrize(
    "route",
    [
        "found",
        "correct",
        "restructure",
        "relocate",
        "start-score",
        "add-friction",
        "burn",
        "add-clock",
    ],
)
def test_every_text_field_says_who_reads_it(table, route):
    form = table.get(route).context["form"]
    texts = [field for field in form if field.widget_type in ("text", "textarea")]
    assert texts
    assert all(re.search(r"(Players|GMs|Everyone) sees? ", field.help_text) for field in texts)
