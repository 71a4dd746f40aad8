"""Factions, payoff, debts, and the people whom the crew knows."""

import pytest

from campaigns import transfer
from campaigns.actions.crew import crews
from campaigns.models import Clock, Counter, Debt, Event, Faction, FrictionRoll
from rules.models import Upkeep
from tests.campaigns.helpers import action, import_campaign, operation, run_score, state, submitted
from tests.campaigns.pages.helpers import write


@pytest.fixture
def table(cast):
    table = cast.haul
    table.do("add-factions", drafts="Combine, 4\nUnion, 1, +2\nXCULT, 2, They wait")
    for name in ("Combine", "Union"):
        edit(table, name, revealed=True)
    return table


def faction(name):
    return Faction.objects.get(name=name)


def fill_in(table, route, *args, chosen=None, **changes):
    form = table.get(route, *args, **chosen or {}).context["form"]
    table.do(route, *args, **submitted(form, **changes))


def edit(table, name, **changes):
    fill_in(table, "edit-faction", faction(name), **changes)


def start(table, target="Combine", patron="Union"):
    ids = {"target_id": faction(target).pk, "patron_id": faction(patron).pk}
    table.do("start-score", name="Job", operation=operation(), **ids)


def counts():
    return dict(Counter.objects.filter(archived=False).values_list("name", "value"))


def statuses():
    return list(Faction.objects.values_list("status", flat=True))


def upkeep(name):
    return Upkeep.objects.get(name__startswith=name).pk


def test_a_crew_with_no_factions_sees_nothing_of_them(cast):
    cast.haul.do("start-score", name="Job", operation=operation())
    assert cast.haul.get("end-score").context["form"].payoff == []
    assert "Factions" not in cast.haul.text("crew") + cast.vega.text("crew")


def test_the_end_of_a_score_offers_its_payoff_and_statuses_and_is_one_undo(table):
    start(table)
    before = state(table)
    fill_in(table, "end-score", chosen={"magnitude": "major"}, magnitude="major")
    assert (counts(), statuses()) == ({"Coin": 11, "Rep": 4}, [-2, 3, 0])
    assert (table.crew.friction, table.crew.ledger.last().source) == (4, "Combine")
    table.undo()
    assert state(table) == before


def test_ruling_a_secret_score_earns_no_rep_and_changes_no_status(table):
    start(table)
    fill_in(table, "end-score", chosen={"secret": "on"}, secret="on")
    assert (counts(), statuses()) == ({"Coin": 9}, [0, 2, 0])


def test_ruling_war_offers_a_point_of_friction_and_one_downtime_action(cast, table):
    edit(table, "Combine", status=-3)
    start(table, "Union", "XCULT")
    fill_in(table, "end-score")
    lines = table.crew.ledger.filter(cycle=1).values_list("source", "friction")
    assert list(lines) == [("Combine", 1), ("Union", 2)]
    assert cast.vega.get("crew").context["table"].crew.actions_left == (1,) * 4


def test_ruling_a_war_that_a_score_starts_shortens_its_downtime_and_adds_no_friction(cast, table):
    edit(table, "Union", status=-2)
    start(table, "Union", "XCULT")
    fill_in(table, "end-score")
    assert (faction("Union").status, table.crew.friction) == (-3, 2)
    assert cast.vega.get("crew").context["table"].crew.actions_left == (1,) * 4


def test_one_tap_rolls_the_ticked_clocks_and_players_learn_only_of_what_they_know(cast, table):
    for name in ("Combine", "XCULT"):
        table.do("add-faction-clock", faction(name), name=f"{name} plan", segments=8, filled=0)
    start(table, "XCULT")
    fill_in(table, "end-score")
    ours, theirs = Clock.objects.exclude(faction=None)
    assert "in this Downtime already" not in table.text("faction-moves")
    table.do("faction-moves", clock_ids=[ours.pk, theirs.pk])
    assert "in this Downtime already" in table.text("faction-moves")
    table.do("change", table.events()[0], dice="6 6 1 1")
    assert Clock.objects.get(pk=ours.pk).filled == 5 >= Clock.objects.get(pk=theirs.pk).filled > 0
    recap = table.get("recap", first="").context["text"]
    assert "Combine: Combine plan: 0 → 5 of 8." in recap
    pages = [cast.vega.text(each) for each in ("crew", "journal", "pages")]
    pages.append(cast.vega.text("downtime", "reduce", upkeep=upkeep("Public")))
    assert ("Combine" in pages[-1], "XCULT" in "".join([recap, *pages])) == (True, False)


def test_ruling_public_relations_offers_status_on_a_six(table):
    run_score(table)
    courting = {"upkeep": upkeep("Public"), "faction_id": faction("Combine").pk}
    table.do("reduce", **action(table, faces="125", **courting))
    table.refused("answered already", "courted", faction("Combine"), granted="on")
    table.do("reduce", **action(table, faces="126", **courting))
    assert "+1 status" in table.text("crew")
    table.do("courted", faction("Combine"), granted="on")
    assert faction("Combine").status == 1


def test_ruling_financial_rebalance_pays_a_debt_and_clearing_it_offers_restructure(table):
    table.act(crews.correct, "set-up", entropy=1)
    table.do("add-debt", name="Combine", amount=6)
    run_score(table)
    paying = action(table, upkeep=upkeep("Financial"), debt_id=Debt.objects.get().pk)
    table.refused("has 5 Coin", "reduce", pay=9, **paying)
    table.do("adjust-counter", Counter.objects.get(), by=2)
    table.do("reduce", pay=9, **paying)
    assert (counts(), table.url("restructure-debt", Debt.objects.get()) in table.text("crew")) == (
        {"Coin": 1},
        True,
    )
    fill_in(table, "restructure-debt", Debt.objects.get())
    assert (table.crew.entropy, Debt.objects.get().archived) == (0, True)


def test_ruling_from_entropy_3_maintenance_costs_coin_and_an_ally_a_status(table):
    table.act(crews.correct, "set-up", entropy=3)
    run_score(table)
    fill_in(table, "downtime", "reduce", upkeep=upkeep("Maintenance"))
    fill_in(table, "end-downtime")
    assert (counts(), faction("Union").status) == ({"Coin": 4}, 1)


def test_an_event_that_calls_for_an_enemy_offers_one_of_the_crews_own(cast, table):
    vega = table.character("Vega").pk
    friend = write(table, "Odo", tie="contact", tied_to=vega)
    enemy = write(table, "XLISLE", tie="enemy", tied_to=vega)
    run_score(table, "minor")
    table.do("end-downtime")
    FrictionRoll.objects.update(pool=1, faces=[4])
    table.do("column", operation=operation("Social"))
    assert (table.crew.roll.person, "XLISLE, Vega’s enemy" in table.text("crew")) == (enemy, True)
    table.do("reveal-friction")
    assert "XLISLE" not in cast.vega.text("crew")
    table.do("event-person", page_id=friend.pk)
    assert table.crew.roll.person == friend


def test_a_counter_goes_below_zero(table):
    table.do("add-counter", name="Standing with the customs house of the outer ring")
    table.do("adjust-counter", Counter.objects.last(), by=-2)
    assert Counter.objects.last().value == -2


def test_a_member_chooses_a_load_declares_gear_against_it_and_a_boon_adds_one(cast, table):
    run_score(table, "minor")
    table.do("end-downtime")
    FrictionRoll.objects.update(pool=1, faces=[1])
    table.do("start-score", name="Raid", operation=operation("Assault"))
    phone, vega = cast.vega, table.character("Vega")
    phone.do("load", vega, load=3, item="Rifle", weight=3)
    phone.refused("can carry 3", "load", vega, load=3, item="Rope")
    phone.refused("Only the GM", "load", vega, load=6)
    table.do("reveal-friction")
    phone.do("load", vega, load=3, item="Rope")
    assert "Load 4/4" in phone.text("crew")
    table.do("end-score", magnitude="minor", reduction=0)
    assert "Load 4" not in phone.text("crew").partition("yourself")[2]


def member(table, name):
    return table.get("crew").context["scene"].member(table.character(name).pk)


def test_a_flashback_costs_its_stress(cast, table):
    start(table)
    cast.vega.do("flashback", table.character("Vega"), what="Bribed the clerk", cost=2)
    assert (table.told(), member(table, "Vega").stress) == (
        ["Vega’s flashback: Bribed the clerk."],
        7,
    )


def test_recover_fills_a_clock_that_lowers_all_harm_and_new_harm_empties_it(table):
    run_score(table)
    sable = table.character("Sable").pk

    def recover(healer, faces):
        table.do(
            "downtime",
            "recover",
            character_id=sable,
            healer_id=healer,
            action=0,
            bonus=0,
            faces=faces,
        )
        who = member(table, "Sable")
        return who.healing, who.harm, who.stress

    assert recover("", "64") == (2, ((2, "Concussed"),), 2)
    assert recover(sable, "116") == (1, ((1, "Concussed"),), 4)
    table.do("score-harm", sable, level=1, text="Cut")
    assert recover(0, "66")[0] == 3


def group(table, **more):
    team = {f"with-{table.character('Sable').pk}": "on", "action": 10}
    return team | more


def test_each_member_rolls_their_own_in_a_group_action_and_the_last_resolves_it(cast, table):
    start(table)
    sable = table.join("Sable")
    cast.vega.do("score-roll", "group", **group(table, apart="on"))
    assert "Roll Judge for the group" in sable.text("crew")
    sable.do("own-roll", table.character("Sable"), faces="2")
    assert "waiting for Vega" in sable.text("crew")
    assert "still waits for its rolls" in table.text("end-score")
    sable.refused("No group action", "own-roll", table.character("Sable"))
    copy = import_campaign(transfer.export(table.campaign, cast.user), cast.user)
    assert [each["faces"] for each in copy.crew.group_action["hands"]] == [[], [2]]
    vega = table.character("Vega")
    cast.vega.do("own-roll", vega, faces="116", **{f"push-die-{vega.pk}": "on"})
    assert table.told()[-1] == "Vega’s group Judge, with Sable, succeeds."
    assert (member(table, "Vega").stress, table.crew.group_action) == (8, {})
    table.do("change", table.events()[-1], effect=2)
    assert (member(table, "Vega").stress, table.crew.group_action) == (8, {})


def test_ruling_a_helper_picks_whom_they_assist_in_a_group(cast, table):
    start(table)
    help_ = {"helper": table.character("Halloran").pk, "helped": table.character("Sable").pk}
    cast.vega.do("score-roll", "group", **group(table, **help_))
    assert [each["pool"] for each in table.crew.rolls.get().hands] == [2, 2]


def test_ruling_level_3_harm_can_push_to_act_and_a_controlled_failure_is_a_withdrawal(table):
    start(table)
    vega = table.character("Vega")
    table.do("score-harm", vega, level=3, text="Shot")
    pushed = {f"push-act-{vega.pk}": "on", "position": "controlled", "faces": "12"}
    table.do("score-roll", f"action-{vega.pk}-10", **pushed)
    assert "withdraw, or try again as risky" in Event.objects.get(code="roll.action").text
    offers = table.get("crew").context["feed"][0].offers
    assert (member(table, "Vega").stress, offers.harm, offers.ticks) == (7, 0, 0)
