"""What a player does for the crew from their phone, and what a resistance undoes."""

from campaigns.actions.crew import clocks, crews, members
from campaigns.models import Boon, Clock, Member
from tests.campaigns.crew.helpers import roll
from tests.campaigns.helpers import action, operation, run_score, start_score


def test_a_player_works_on_a_project_whose_progress_is_hidden_and_learns_none_of_it(cast):
    cast.haul.act(clocks.add, name="Decrypt", segments=4, filled=3, veiled=True)
    run_score(cast.haul)
    clock = Clock.objects.get(name="Decrypt")
    for _ in range(2):
        assert "Decrypt (progress hidden)" in cast.vega.text("downtime", "project")
        cast.vega.do("downtime", "project", **action(cast.haul, "Vega", clock_id=clock.pk))
    assert Clock.objects.get(name="Decrypt").done


def test_a_player_names_their_own_boon(cast):
    run_score(cast.haul)
    cast.vega.do("downtime", "reduce", **action(cast.haul, "Vega", "Sway", faces="66"))
    boon = Boon.objects.get()
    assert cast.haul.join("Sable").post("name-boon", boon, text="Mine").status_code == 403
    assert cast.vega.url("name-boon", boon) in cast.vega.text("crew")
    cast.vega.do("name-boon", boon, text="A favor")
    assert Boon.objects.get().text == "A favor"


def test_a_crew_that_has_burned_out_is_offered_no_rolls_or_ticks(cast):
    cast.haul.act(crews.correct, "test", entropy=4)
    cast.haul.do("burn-out", how="It breaks up")
    for page in (cast.haul.text("crew"), cast.vega.text("crew"), cast.vega.text("sheet")):
        assert "/crew/roll/" not in page
        assert "/tick/" not in page


def test_a_second_fatal_harm_leaves_the_first_its_name(cast):
    vega = cast.haul.character("Vega")
    cast.haul.act(members.harm, vega.pk, 4, "Spaced")
    cast.haul.refused("fatal harm already: Spaced", "score-harm", vega, level=4, text="Shot")


def partial_success(cast):
    start_score(cast.haul)
    vega = cast.haul.character("Vega")
    cast.vega.do("score-roll", f"action-{vega.pk}-11", faces="4 4")
    return vega, cast.haul.campaign.entries.latest("id").pk


def test_ruling_resisting_lowers_harm_already_dealt_by_one_level(cast):
    vega, roll = partial_success(cast)
    cast.haul.do("score-harm", vega, level=2, text="Burned", follow_up=f"{roll}-harm")
    for _ in range(2):
        cast.vega.do("score-roll", f"resist-{vega.pk}-0", faces="6 6")
        assert Member.objects.get(character=vega).harm == ((1, "Burned"),)


def test_harm_that_is_resisted_first_is_offered_a_level_lower(cast):
    vega, _ = partial_success(cast)
    cast.vega.do("score-roll", f"resist-{vega.pk}-0", faces="6 6")
    assert "Harm <small>level 1</small>" in cast.haul.text("crew")


def test_skipping_a_vice_says_when_it_brings_a_trauma(cast):
    cast.haul.act(members.edit, cast.haul.character("Vega").pk, stress=7, traumas="Cold\nHaunted")
    run_score(cast.haul)
    assert "2 stress, and so a trauma" in cast.haul.text("end-downtime")


def test_a_mission_critical_event_heads_its_score(cast):
    run_score(cast.haul)
    cast.haul.do("end-downtime", operation=operation(), faces="6 6 6 6 6")
    start_score(cast.haul)
    cast.haul.do("reveal-friction")
    for page in (cast.haul.text("crew"), cast.vega.text("crew")):
        assert page.index("Friction event") < page.index('id="feed"')


def test_engagement_is_rolled_once_and_only_before_the_first_action(cast):
    start_score(cast.haul)
    cast.haul.do("score-roll", "fortune", dice=1)
    assert cast.vega.url("score-roll", "engagement") in cast.vega.text("crew")
    for opening in ("engagement", f"action-{cast.haul.character('Sable').pk}-0"):
        cast.haul.do("score-roll", opening)
        assert cast.vega.url("score-roll", "engagement") not in cast.vega.text("crew")
        cast.vega.refused("too late", "score-roll", "engagement")
        cast.haul.undo()
    cast.vega.do("score-roll", "engagement")


def test_a_player_still_sees_their_dice_when_another_rolls_just_after(cast):
    start_score(cast.haul)
    roll(cast.vega, "Vega", "Sway", "21")
    roll(cast.haul, "Sable", "Hack", "654")
    later, own, *_ = cast.vega.get("crew").context["feed"].results
    assert [each.dice[0].faces for each in (later, own)] == [(6,), (2,)]


def test_harm_that_full_boxes_made_fatal_is_resisted_from_the_level_that_was_dealt(cast):
    start_score(cast.haul)
    vega = cast.haul.character("Vega")
    for _ in range(2):
        roll(cast.vega, "Vega", "Sway", "11", position="desperate")
        rolled = cast.haul.events()[0].entry_id
        cast.haul.do("score-harm", vega, level=3, text="Shot", follow_up=f"{rolled}-harm")
    cast.vega.do("score-roll", f"resist-{vega.pk}-0", faces="6 6")
    assert sorted(Member.objects.get(character=vega).harm) == [(2, "Shot"), (3, "Shot")]


def test_ruling_only_a_characters_last_roll_offers_resistance(cast):
    start_score(cast.haul)
    roll(cast.vega, "Vega", "Sway", "11", position="desperate")
    roll(cast.vega, "Vega", "Sway", "41")

    def offered():
        rows = cast.haul.get("crew").context["feed"]
        return [(row.offers.harm, bool(row.offers.resist)) for row in rows if row.offers]

    assert offered() == [(2, True), (3, False)]
    cast.vega.do("score-roll", cast.vega.get("crew").context["feed"].results[0].resist)
    assert offered() == [(1, False), (3, False)]
