import re

import pytest

from campaigns.actions.crew import crews
from campaigns.actions.party import characters, items
from campaigns.models import Boon, Clock, Crew, Item
from rules.engine.crew.action_roll import Result
from rules.models import Operation
from tests.campaigns.helpers import (
    action,
    edit_settings,
    operation,
    run_score,
    set_house_rules,
    start_score,
    state,
    submitted,
    tracks,
)


@pytest.fixture
def table(cast):
    return cast.haul


def reactor(table):
    return Clock.objects.get(campaign=table.pk, name="Refit the reactor")


def test_a_cycle_runs_from_score_to_friction_roll(table):
    run_score(table, illegal="on", embarrassing="on")
    table.do("reduce", **action(table, faces="1 2 3"))
    assert "Entropy 0 → 2, then 6 dice" in table.text("end-downtime")
    table.do("end-downtime", faces="112345")
    assert (tracks(table), table.crew.phase, table.crew.roll.result) == (
        (2, 2),
        "ready",
        "annoyance",
    )


@pytest.mark.parametrize(
    ("faces", "result"), list(zip(["11", "13", "52", "61", "66"], Result, strict=True))
)
def test_every_cell_of_the_friction_events_table_is_reachable(table, faces, result):
    run_score(table, "minor")
    table.do("end-downtime", faces=faces)
    columns = Operation.objects.all()
    assert len(columns) == 6
    for column in columns:
        table.do("column", operation=column.pk)
        assert table.crew.roll.text == getattr(column, result)
    assert table.crew.roll.faces == [int(face) for face in faces]


def test_the_pending_event_is_pinned_to_the_next_score_and_ends_with_it(table):
    run_score(table, "minor")
    table.do("end-downtime", faces="11")
    start_score(table, kind="Social")
    assert Operation.objects.get(name="Social").boon == table.crew.roll.text
    assert "Friction event" in table.text("crew")
    table.do("end-score", magnitude="minor", reduction=0)
    assert table.crew.roll is None


def test_a_column_that_the_gm_picked_outlasts_the_scores_type(table):
    run_score(table, "minor")
    table.do("end-downtime", operation=operation("Science"))
    start_score(table, kind="Social")
    assert table.crew.roll.operation == "Science"


def test_end_score_shows_the_sum_and_the_venting_before_it_is_applied(table):
    table.act(crews.correct, "set-up", friction=3, entropy=2)
    start_score(table)
    table.do("burn", complications="a jam\n\na creditor\r\na leak")
    page = table.text("end-score", magnitude="major", unsafe="on", reduction="2")
    assert "Major +3, unsafe equipment +1, kept quiet −2 = <b>2 Friction</b>" in page
    assert "Friction 0 → 2, Entropy 2 → 1" in page
    assert tracks(table) == (0, 2)


def test_damaged_gear_is_pointed_out_beside_unsafe_equipment(table):
    edit_settings(table, tracks_gear=True)
    table.act(items.add, table.character("Vega").pk, [Item(name="Cutter", wear="broken")])
    start_score(table)
    assert table.get("end-score").context["form"]["unsafe"].help_text == "Broken: Vega’s Cutter."


def test_with_nothing_to_burn_it_is_not_offered(table):
    start_score(table)
    assert table.url("burn") not in table.text("crew")
    table.refused("has no Friction", "burn", complications="a jam")


def test_scores_run_back_to_back_until_a_downtime_action_is_taken(table):
    run_score(table)
    run_score(table)
    assert tracks(table) == (6, 0)
    table.do("reduce", **action(table))
    table.refused("End Downtime before", "start-score", name="3", operation=operation())


def test_a_step_out_of_phase_is_refused_with_a_message(table):
    table.refused("between Scores", "end-score", magnitude="minor", reduction=0)
    table.refused("between Scores", "end-downtime")
    table.refused("between Scores", "reduce", **action(table))
    table.refused("between Scores", "add-friction", amount=1, reason="why")
    start_score(table)
    table.refused("a Score is under way", "start-score", name="x", operation=operation())


def test_a_step_sent_twice_applies_once(table):
    run_score(table, "catastrophic")
    twice = table.form_token() | action(table, faces="111")
    table.do("reduce", **twice)
    table.refused("already done", "reduce", **twice)
    assert tracks(table) == (3, 0)


def test_the_dice_are_the_rating_plus_the_bonus(table):
    run_score(table)
    table.refused("takes 4 dice", "reduce", **action(table, bonus=1, faces="123"))
    table.do("reduce", **action(table, bonus=-3, faces="66"))
    assert (tracks(table), Boon.objects.count()) == ((0, 0), 0)


def test_a_critical_asks_for_its_boon_which_is_listed_until_used(table):
    run_score(table)
    table.do("reduce", **action(table, faces="661"))
    assert "What is the boon?" in table.text("crew")
    table.do("name-boon", Boon.objects.get(), text="A spare coupling")
    assert list(table.get("crew").context["now"].boons) == ["A spare coupling"]
    table.do("use-boon", Boon.objects.get())
    assert not table.get("crew").context["boons"]


def test_going_past_the_allowance_is_shown_and_never_blocked(table):
    set_house_rules(table, actions_each=1)
    run_score(table)
    for _ in range(2):
        table.do("downtime", "other", **action(table, what="sleeps"))
    page = table.text("crew")
    assert "Okonkwo (1 past the allowance)" in page
    assert "Vega (1 action left)" in page


def test_a_downtime_action_repairs_a_broken_item(table):
    table.act(items.add, table.character("Vega").pk, [Item(name="Cutter", wear="broken")])
    run_score(table)
    table.do("downtime", "repair", **action(table, item_id=table.item("Vega", "Cutter").pk))
    assert table.told() == ["Repaired by Okonkwo: Vega’s Cutter."]


def test_a_finished_project_pays_its_entropy_reward_once(table):
    table.act(crews.correct, "set-up", entropy=3)
    run_score(table)
    table.do("downtime", "project", **action(table, clock_id=reactor(table).pk, faces="661"))
    assert (reactor(table).filled, tracks(table)[1]) == (8, 2)
    table.do("tick", reactor(table), by=-1)
    table.do("tick", reactor(table), by=1)
    assert tracks(table)[1] == 2


def test_undo_of_end_downtime_restores_friction_entropy_and_the_phase(table):
    run_score(table, "catastrophic")
    before = state(table)
    table.do("end-downtime")
    assert tracks(table) == (2, 2)
    table.undo()
    assert state(table) == before


def test_an_earlier_step_cannot_be_undone_from_a_later_phase(table):
    run_score(table)
    table.do("downtime", "other", **action(table, what="sleeps"))
    slept = table.campaign.entries.latest("id")
    table.do("end-downtime")
    table.refused("the end of Downtime", "undo", slept)


def test_collapse_is_offered_and_never_made_and_the_roll_does_not_wait(table):
    table.act(crews.correct, "set-up", entropy=3)
    run_score(table)
    table.do("end-downtime")
    assert "The crew is collapsing" in table.text("crew")
    assert (tracks(table), table.crew.roll.pool) == ((2, 4), 8)
    table.do("restructure", amount=1, how="Paid the dock")
    assert "collapsing" not in table.text("crew")


def test_relocating_or_a_major_project_resets_entropy(table):
    table.act(crews.correct, "set-up", entropy=5)
    table.do("relocate", where="Vesta")
    assert tracks(table) == (0, 0)
    table.undo()
    table.do("add-clock", name="New hull", segments=4, filled=4, reward=0, major="on")
    assert tracks(table) == (0, 0)


def test_a_burned_out_crew_stays_readable_and_a_new_one_can_be_founded(table):
    run_score(table)
    old = table.crew
    table.refused("still in play", "found", name="B", tier=0, friction=0, entropy=0)
    table.do("burn-out", how="It breaks up")
    table.refused("burned out", "start-score", name="x", operation=operation())
    table.do("found", name="The Second Wind", tier=1, friction=0, entropy=0)
    assert (table.crew.name, Crew.objects.count()) == ("The Second Wind", 2)
    assert "The Ceres Manifest: Major" in table.text("ledger", old)


def test_a_correction_needs_a_reason_and_changes_only_what_was_changed(table):
    form = table.get("correct").context["form"]
    table.refused("required", "correct", **submitted(form, tier=3))
    run_score(table)
    table.do("correct", **submitted(form, tier=3, reason="They moved up"))
    assert (table.crew.tier, tracks(table)) == (3, (3, 0))
    assert "Corrected: They moved up" in table.text("ledger", table.crew)


def test_friction_above_six_is_flagged_as_strain(table):
    table.act(crews.correct, "set-up", friction=6)
    assert "serious strain" not in table.text("crew")
    table.act(crews.correct, "set-up", friction=7)
    assert "serious strain" in table.text("crew")


def test_a_campaign_can_rename_its_actions(table):
    edit_settings(table, action_names="a b c d e f Tinker h i j k l")
    run_score(table)
    assert "Tinker: 3 dice" in table.text("crew")


def test_a_crew_only_campaign_never_mentions_slots_or_guard_unless_asked(cast, table):
    vega = table.character("Vega")
    table.act(characters.add_conditions, vega.pk, "Tired")
    run_score(table)

    def mentions():
        pages = [
            table.text(route) for route in ("crew", "party", "journal", "rules", "add-character")
        ]
        pages += [table.text("character", vega), table.text("edit-character", vega)]
        pages += [cast.vega.text(route) for route in ("home", "sheet", "crew", "journal", "seat")]
        return [re.findall(r"(?i)guard|slot", re.sub(r"<[^>]*>", "", page)) for page in pages]

    assert not any(mentions())
    edit_settings(table, tracks_gear=True)
    assert any(mentions())


def test_gear_is_not_repaired_in_the_middle_of_a_score(table):
    table.act(items.add, table.character("Vega").pk, [Item(name="Cutter", wear="broken")])
    start_score(table)
    table.refused("wait for Downtime", "repair", table.item("Vega", "Cutter"))
