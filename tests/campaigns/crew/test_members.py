"""Stress, harm, vice, counters and clocks, and what the end of a Score makes of them."""

import json

import pytest
from django.urls import reverse

from campaigns import transfer
from campaigns.actions import campaigns
from campaigns.actions.crew import counters, crews, friction_table, members
from campaigns.models import Counter, Member
from rules.engine.errors import Refusal
from rules.models import CrewRuleset
from tests.campaigns.crew.helpers import clock, member, roll, stress, tick_box
from tests.campaigns.helpers import (
    action,
    import_campaign,
    run_score,
    set_house_rules,
    start_score,
    submitted,
)
from tests.cast import Table


def edit(table, name, **changes):
    form = table.get("member", table.character(name)).context["form"]
    return submitted(form, **changes)


def test_a_form_that_was_open_during_a_push_does_not_put_the_old_stress_back(cast, score):
    sent = edit(cast.vega, "Vega", rating0=2, lesser="Winded")
    roll(score, "Vega", "Sway", **tick_box(score, "push-die", "Vega"))
    cast.vega.do("member", score.character("Vega"), **sent)
    vega = member(score, "Vega")
    assert (vega.stress, vega.actions[0].rating, vega.harm) == (7, 2, ((1, "Winded"),))


def test_harm_is_dealt_in_a_tap_moves_up_and_is_named_after(score):
    sable = score.character("Sable")
    for _ in range(2):
        score.do("score-harm", sable, level=2)
    assert score.told() == ["Sable takes level 3 harm."]
    score.do("write-down", sable, what="severe", text="Shot")
    assert member(score, "Sable").harm == ((3, "Shot"), (2, "Unnamed"), (2, "Concussed"))
    score.refused("already", "write-down", sable, what="severe", text="Stabbed")


def test_harm_is_taken_back_alone_unless_later_harm_moved_up_past_it(score):
    def harm(level):
        score.do("score-harm", score.character("Vega"), level=level, text="Cut")
        return score.campaign.entries.latest("id")

    first, second, _ = harm(1), harm(3), harm(3)
    score.do("undo", first)
    score.refused("the harm to Vega", "undo", second)


@pytest.mark.parametrize(
    ("changes", "offer", "status"),
    [
        ({"fatal": "Shot"}, "mark Vega dead", "dead"),
        ({"traumas": "A\nB\nC\nD"}, "retire Vega", "retired"),
    ],
)
def test_death_and_retirement_are_offered_and_never_applied(score, changes, offer, status):
    score.act(members.edit, score.character("Vega").pk, **changes)
    assert (offer in score.text("crew"), score.character("Vega").status) == (True, "present")
    score.do("member-fate", score.character("Vega"), status=status)
    assert score.character("Vega").status == status


def test_the_number_of_stress_boxes_is_a_house_rule(score):
    set_house_rules(score, stress_boxes=6)
    score.do("stress", score.character("Vega"), by=1)
    assert (len(member(score, "Vega").traumas), stress(score, "Vega")) == (2, [0])


@pytest.mark.parametrize(
    ("faces", "told"),
    [("46", "Vega indulges a vice: stress 5 → 1."), ("66", "Vega overindulges: stress 5 → 0.")],
)
def test_a_vice_rolls_the_lowest_attribute_and_takes_a_downtime_action(cast, table, faces, told):
    run_score(table)
    cast.vega.do("downtime", "vice", **action(table, "Vega", faces=faces))
    assert table.told() == [told]
    assert "1 action left" in cast.vega.text("home")


def craving(table):
    form = table.get("end-downtime").context["form"]
    return [field.name for field in form if field.name.startswith("craving")]


def test_end_downtime_offers_stress_for_a_skipped_vice(table):
    run_score(table)
    (name,) = craving(table)
    table.do("end-downtime", **{name: "on"})
    assert stress(table, "Vega") == [6]


def test_it_is_not_offered_after_a_vice_or_a_trauma_in_the_last_score(score):
    roll(score, "Vega", "Resolve", "1111")
    score.do("end-score", magnitude="minor", reduction=0)
    assert craving(score) == []
    run_score(score)
    assert len(craving(score)) == 1
    score.do("downtime", "vice", **action(score, "Vega"))
    assert craving(score) == []


def test_from_entropy_1_a_downtime_roll_offers_a_die_less_and_it_starts_off(table):
    run_score(table)
    assert "Entropy drags" not in table.text("crew")
    table.act(crews.correct, "set-up", entropy=1)
    assert "Entropy drags" in table.text("crew")
    table.do("reduce", **action(table, faces="111"))
    table.do("reduce", **action(table, faces="11", penalty="on"))
    assert [each.pool for each in table.crew.downtime()] == [3, 2]


def test_a_counter_for_each_character_keeps_within_its_top(cast, table):
    table.do("add-counter", name="Load", top=1, each="on")
    load, vega = Counter.objects.get(name="Load"), table.character("Vega")
    cast.vega.do("member-count", vega, load, by=1)
    assert table.told() == ["Vega’s Load: 0 → 1."]
    cast.vega.refused("to 1, not to", "member-count", vega, load, by=1)
    assert [member(table, name).counts[0].value for name in ("Vega", "Sable")] == [1, 0]
    table.refused("already", "add-counter", name="load", each="on")


def test_the_crews_counter_is_stepped_set_and_put_away(cast, table):
    coin = Counter.objects.get(campaign=table.pk)
    table.do("adjust-counter", coin, by=-1)
    form = table.get("edit-counter", coin).context["form"]
    table.refused("highest cannot be 3", "edit-counter", coin, **submitted(form, top=3))
    table.do("edit-counter", coin, **submitted(form, value=12))
    assert "<small>Coin</small> <b>12</b>" in cast.vega.text("home")
    table.do("remove-counter", coin)
    assert "<small>Coin</small>" not in cast.vega.text("home")


def test_a_clock_with_hidden_progress_is_known_by_name_alone(cast, score):
    score.do("tick", clock(score, "Dock security wakes"), by=3)
    pages = cast.vega.text("home") + cast.vega.text("journal")
    assert ("Dock security wakes" in pages, "of 4" in pages) == (True, False)
    assert "3 of 4" in score.text("crew")


def test_a_scores_clocks_are_put_away_with_it_unless_kept_and_undo_brings_them_back(score):
    def running():
        return [each.name for each in score.crew.clocks.filter(archived=False, for_score=True)]

    score.do("add-score-clock", name="The alarm", segments=4, filled=0)
    score.do("end-score", magnitude="minor", reduction=0, **{f"keep{clock(score).pk}": "on"})
    assert (running(), clock(score, "Refit the reactor").archived) == (["Open the vault"], False)
    score.undo()
    assert len(running()) == 3


def test_end_score_lists_what_bears_on_it_from_this_score_alone(score):
    score.do("add-friction", amount=1, reason="An old alarm")
    score.do("end-score", magnitude="minor", reduction=0)
    start_score(score)
    roll(score, "Vega", "Sway", "11")
    roll(score, "Sable", "Hack", "1111", position="desperate", bargain="on", price="Seen")
    score.do("score-harm", score.character("Sable"), level=1, text="Burned")
    score.do("score-harm", score.character("Vega"), level=1, text="A slip")
    score.undo()
    score.do("add-friction", amount=2, reason="Shots fired")
    codes = [event.code for event in score.get("end-score").context["memories"]]
    assert codes == ["roll.action", "roll.bargain", "harm.taken", "friction.added"]


def test_a_new_crew_can_take_the_actions_of_blades_in_the_dark(cast):
    table = cast.stair
    table.act(campaigns.configure, crew_ruleset=CrewRuleset.objects.get())
    table.do("found", name="The Crows", tier=0, friction=0, entropy=0, preset="Blades in the Dark")
    assert table.campaign.action_names[4:8] == ["Finesse", "Prowl", "Skirmish", "Wreck"]
    table.undo()
    assert table.campaign.action_names[0] == "Hack"


def test_attributes_are_renamed_in_the_crews_options(score):
    form = score.get("crew-options").context["form"]
    score.do("crew-options", **submitted(form, attribute_names="Mind, Body, Heart"))
    roll(score, "Vega", "Heart", "6111")
    assert score.told() == ["Vega resists with Heart: no stress."]


def test_a_characters_page_has_their_marks_and_prints_no_private_counter(table):
    table.act(counters.add, name="Doom", each=True, private=True)
    screen, paper = table.text("character", table.character("Sable")).split('class="printed"')
    assert ("Concussed" in screen, "Doom" in screen) == (True, True)
    assert ("Concussed (2)" in paper, "Doom" in paper) == (True, False)


def test_a_score_is_in_the_recap(score):
    roll(score, "Sable", "Hack", "1111", bargain="on", price="Seen")
    score.do("score-harm", score.character("Sable"), level=1, text="Burned")
    score.do("tick", clock(score, "Dock security wakes"), by=2)
    recap = score.text("recap", first="")
    for told in ("Sable’s Hack fails.", "devil’s bargain: Seen.", "level 1 harm: Burned."):
        assert told in recap
    assert "0 → 2 of 4" not in recap


@pytest.fixture
def exported(cast, score):
    score.act(counters.add, name="Load", each=True)
    score.do("member-count", score.character("Vega"), Counter.objects.get(name="Load"), by=2)
    roll(score, "Vega", "Sway", "66")
    score.act(friction_table.copy)
    return transfer.export(score.campaign, cast.user)


def test_a_score_in_progress_comes_back_whole_from_its_file(cast, exported):
    copy = Table(cast.client, import_campaign(exported, cast.user))
    assert transfer.export(copy.campaign, cast.user) == exported
    vega = member(copy, "Vega")
    assert (vega.stress, vega.traumas, vega.counts[0].value) == (5, ("Sleepless",), 2)
    assert "Vega’s Sway is a critical success." in copy.text("crew")
    assert copy.get("friction-table").context["own"]


@pytest.mark.parametrize(
    ("section", "spoil", "reason"),
    [
        ("members", lambda rows: rows.append(rows[0]), "the same character"),
        ("holdings", lambda rows: rows.append(rows[0]), "the same counter and character"),
        ("score_rolls", lambda rows: rows[0]["hands"][0].update(pool=5), "rolls 5 dice, not 2"),
        ("operation_types", lambda rows: rows[0]["effects"]["annoyance"].update(kind=[]), "one of"),
    ],
)
def test_a_file_that_play_could_not_have_made_is_refused(cast, exported, section, spoil, reason):
    document = json.loads(exported)
    spoil(document[section])
    with pytest.raises(Refusal, match=reason):
        import_campaign(json.dumps(document).encode(), cast.user)


def test_the_admins_correction_of_stress_goes_through_the_journal(cast, table):
    row = Member.objects.get(character=table.character("Vega"))
    page = reverse("admin:campaigns_member_change", args=[row.pk])
    form = cast.client.get(page).context["adminform"].form
    assert cast.client.post(page, submitted(form, stress=2)).status_code == 302
    assert table.told() == ["Vega’s stress 5 → 2."]
    table.undo()
    assert stress(table, "Vega") == [5]
