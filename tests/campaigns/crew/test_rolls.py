"""The rolls of a Score, from the GM's page and from a phone."""

import pytest
from django.urls import reverse

from campaigns.actions.party import characters
from campaigns.models import Campaign
from tests.campaigns.crew.helpers import clock, member, pick, roll, stress, tick_box, turn_off
from tests.campaigns.helpers import start_score, tracks


def test_a_roll_with_nothing_set_is_risky_and_standard_and_everyone_sees_it(cast, score):
    roll(cast.vega, "Vega", "Sway", "52")
    (event,) = score.events()
    assert (event.text, event.detail) == (
        "Vega’s Sway succeeds, at a cost.",
        "risky, standard effect · 2 dice · typed",
    )
    display = cast.client.get(reverse("display", args=[score.campaign.display_token])).text
    for page in (score.text("crew"), score.join("Sable").text("home"), display):
        assert event.text in page
    assert "Your Sway succeeds" in cast.vega.text("home")


def test_the_odds_follow_what_is_set(score):
    def odds(**chosen):
        form = score.get("crew", pick=pick(score, "Sable", "Hack"), **chosen).context["roll_form"]
        return form.button, str(form.bands()[0].chance)

    assert odds() == ("Roll 3 dice", "1/8")
    assert odds(bargain="on", helper=score.character("Vega").pk) == ("Roll 5 dice", "1/32")
    assert odds(bonus=-2, **tick_box(score, "harm-2", "Sable")) == ("Roll 2, read the lower", "3/4")


def test_an_assist_and_both_pushes_pay_their_own_stress_and_undo_gives_it_back(score):
    pushes = tick_box(score, "push-die", "Sable") | tick_box(score, "push-effect", "Sable")
    roll(score, "Sable", "Hack", "61111", helper=score.character("Okonkwo").pk, **pushes)
    assert stress(score, "Sable", "Okonkwo") == [5, 4]
    assert score.events()[0].values["effect"] == "great"
    score.undo()
    assert stress(score, "Sable", "Okonkwo") == [1, 3]


def test_a_bargain_needs_its_price_and_is_never_with_a_push_for_a_die(score):
    hack, push = pick(score, "Sable", "Hack"), tick_box(score, "push-die", "Sable")
    score.refused("Write down the bargain’s price", "score-roll", hack, bargain="on")
    score.refused("not both", "score-roll", hack, bargain="on", price="Seen", **push)
    roll(score, "Sable", "Hack", "1111", bargain="on", price="Seen")
    assert score.told()[1] == "Sable takes a devil’s bargain: Seen."


def test_the_wrong_number_of_dice_is_refused_in_place_and_in_a_dialog(score):
    hack = pick(score, "Sable", "Hack")
    score.refused("3 dice", "roll-here", hack, faces="12", htmx=True)
    score.refused('value="12"', "score-roll", hack, faces="12")


def test_the_gm_sets_position_and_effect_before_a_roll_and_for_that_roll_alone(cast, score):
    score.do("stakes", position="desperate")
    score.do("stakes", effect="great")
    roll(cast.vega, "Vega", "Sway")
    assert score.events()[0].detail.startswith("desperate, great effect")
    assert (score.crew.position, score.crew.effect) == ("risky", "standard")


def test_the_gm_changes_them_after_and_the_dice_and_the_stress_stand(cast, score):
    roll(cast.vega, "Vega", "Sway", "611", **tick_box(score, "push-die", "Vega"))
    event = score.events()[0]
    score.do("stress", score.character("Sable"), by=1)
    score.do("change", event, position=2, effect=0)
    row = score.get("crew").context["feed"][0]
    result, offers = row.result, row.offers
    assert (result.score_roll.position, offers.ticks, result.score_roll.hands[0]["faces"]) == (
        "desperate",
        1,
        [6, 1, 1],
    )
    assert stress(score, "Vega", "Sable") == [7, 2]


@pytest.mark.parametrize(
    ("faces", "effect", "ticks"),
    [("41", "limited", 1), ("61", "great", 3), ("66", "great", 5), ("11", "great", 2)],
)
def test_the_result_offers_ticks_by_the_effect_or_on_a_failure_by_the_position(
    score, faces, effect, ticks
):
    roll(score, "Vega", "Sway", faces, effect=effect)
    assert f"Tick {ticks} <small>Open the vault" in score.text("crew")


@pytest.mark.parametrize(
    ("faces", "offered"), [("31", True), ("51", True), ("61", False), ("66", False)]
)
def test_harm_is_offered_only_after_a_roll_with_a_consequence(score, faces, offered):
    roll(score, "Vega", "Sway", faces)
    assert ("Harm <small>level 2" in score.text("crew")) is offered


def test_a_player_who_rolls_from_their_sheet_sees_the_dice_and_the_clocks_there(cast, score):
    roll(cast.vega, "Vega", "Sway", "52")
    sheet = cast.vega.text("sheet")
    assert 'aria-label="The dice"' in sheet
    assert "Open the vault" in sheet


def test_a_tick_stops_at_a_full_clock(score):
    for _ in range(2):
        score.do("tick", clock(score), by=5)
    assert score.told() == ["Open the vault: 5 → 6 of 6.", "The clock is full: Open the vault."]


def test_the_result_offers_friction_with_the_roll_as_its_reason_and_then_a_burn(score):
    roll(score, "Vega", "Sway", "11")
    assert 'name="reason" value="Vega’s Sway fails"' in score.text("crew")
    assert "Burn 1" not in score.text("crew")
    score.do("add-friction", amount=1, reason="Vega’s Sway fails")
    assert tracks(score) == (1, 0)
    assert "Burn 1" in score.text("crew")


def test_in_a_group_the_best_result_counts_and_the_leader_pays_for_each_failure(cast, score):
    ids = [score.character(name).pk for name in ("Vega", "Halloran", "Sable")]
    dice = {f"faces-{pk}": faces for pk, faces in zip(ids, ("2", "6", "63"), strict=True)}
    joining = {f"with-{pk}": "on" for pk in ids[1:]}
    command = score.campaign.action_names.index("Command")
    cast.vega.refused("Choose who joins Vega", "score-roll", "group", action=command)
    cast.vega.do("score-roll", "group", action=command, **joining, **dice)
    assert score.told() == ["Vega’s group Command, with Halloran and Sable, succeeds."]
    assert stress(score, "Vega", "Halloran", "Sable") == [7, 0, 1]


def test_resisting_into_the_last_box_is_a_trauma_that_is_then_written_down(cast, score):
    roll(cast.vega, "Vega", "Resolve", "2111")
    assert score.told()[1] == "Vega suffers a trauma, and is out of the scene."
    assert "Name the trauma" in cast.vega.text("home")
    cast.vega.do("write-down", score.character("Vega"), what="traumas", text="Cold")
    assert (member(score, "Vega").traumas, stress(score, "Vega")) == (("Sleepless", "Cold"), [0])


def test_changing_a_resistances_dice_takes_its_trauma_away(score):
    roll(score, "Vega", "Resolve", "2111")
    score.do("change", score.events()[0], dice="6611")
    assert (member(score, "Vega").traumas, stress(score, "Vega")) == (("Sleepless",), [4])


def test_the_engagement_roll_sets_the_first_position(cast, score):
    cast.vega.do("score-roll", "engagement", bonus=1, faces="66")
    assert score.told() == ["The crew starts in a controlled position, past the first obstacle."]
    assert (
        cast.vega.get("score-roll", pick(score, "Vega", "Sway")).context["form"].value("position")
        == "controlled"
    )


def test_a_private_fortune_roll_leaves_the_last_public_roll_on_the_phones(cast, score):
    roll(score, "Sable", "Hack", "611")
    score.do("score-roll", "fortune", dice=2, faces="45", about="The guard’s nap", private="on")
    assert "Fortune is mixed: The guard’s nap." in score.text("crew")
    page = cast.vega.text("home")
    assert ("nap" in page, "Sable’s Hack succeeds" in page) == (False, True)


def test_a_player_rolls_only_for_their_own_character_and_only_while_with_the_crew(cast, score):
    assert cast.vega.post("score-roll", pick(score, "Sable", "Hack")).status_code == 403
    assert score.join().post("score-roll", "fortune").status_code == 403
    score.act(characters.edit, score.character("Vega").pk, status="away")
    cast.vega.refused("not with the crew", "score-roll", pick(score, "Vega", "Sway"))


def test_one_players_roll_does_not_make_anothers_or_the_gms_stale(cast, score):
    token = score.form_token()
    roll(cast.vega, "Vega", "Sway")
    roll(score, "Sable", "Hack", **token)
    score.refused("already done", "score-roll", pick(score, "Sable", "Hack"), **token)


def test_a_crew_that_turns_it_off_has_no_roster_and_no_rolls(cast, score):
    sway = pick(score, "Vega", "Sway")
    turn_off(score)
    for page in (
        score.text("crew"),
        cast.vega.text("home"),
        cast.vega.text("crew"),
        cast.vega.text("sheet"),
    ):
        assert [word for word in ("stress", "crew/roll/", "Coin <") if word in page] == []
    assert "Add Friction" in score.text("crew")
    cast.vega.refused("No crew plays its Scores here", "score-roll", sway)
    score.undo()
    assert stress(score, "Vega") == [5]


def test_the_phone_of_a_campaign_with_only_a_crew_opens_on_the_players_actions(cast, table):
    assert cast.vega.url("score-roll", pick(table, "Vega", "Sway")) in cast.vega.text("home")
    assert cast.vega.url("party") not in cast.vega.text("home")
    Campaign.objects.filter(pk=table.pk).update(tracks_gear=True)
    assert cast.vega.url("party") in cast.vega.text("home")


def test_a_score_with_no_name_is_named_for_its_type(table):
    start_score(table, "", "Assault")
    assert table.crew.score == "The Assault Job"
