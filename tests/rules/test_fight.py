from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules.engine import fights
from rules.engine.creatures import Attack, read_damage
from rules.engine.errors import Refusal
from rules.engine.fights import Target
from rules.engine.odds import fight as odds
from rules.engine.party import Item, Wear, arms, mishaps
from tests.rules.builders import BRAM, JEWELSEA, held, party_of
from tests.rules.cases import load

CASES = load("fights")
SWORD, KNIFE = Item(1, "Sword", damage="d8"), Item(2, "Knife", damage="d6")
MAIL, SHIELD = Item(3, "Mail", armor=2), Item(4, "Shield", armor=1)


def target_of(case):
    return fights.target(case["guard"], case["strength"], case["armor"], (), 0, JEWELSEA)


@pytest.mark.parametrize("case", CASES["rounds"])
def test_a_rounds_attacks_on_one_target(case):
    target = target_of(case)
    for roll in case["rolls"]:
        blow = fights.strike(target, roll, lambda: case["save"])
        target = blow.after
    after = {"guard": target.guard, "strength": target.strength, "outcome": blow.outcome}
    assert after == case["after"]


@pytest.mark.parametrize("case", CASES["odds"])
def test_the_odds_of_a_blow(case):
    dice, target = tuple(case["dice"]), target_of(case)
    expected = {outcome: Fraction(case[outcome]) for outcome in fights.Outcome}
    counted = dict.fromkeys(fights.Outcome, 0)
    for blow, chance in odds.blows(dice, target):
        counted[blow.outcome] += chance
    assert counted == expected
    assert odds.downs(dice, target) == expected["critical"] + expected["dead"]


def test_the_odds_of_unlike_dice_on_a_target_already_struck_match_brute_force():
    target = Target(guard=0, strength=6, armor=1, taken=3, save=5)
    blows = [fights.strike(target, max(pair), None) for pair in product(range(1, 7), range(1, 9))]
    assert odds.downs((6, 8), target) == Fraction(sum(blow.downs for blow in blows), 48)


def test_ruling_a_1_always_passes_and_a_20_always_fails():
    assert [fights.passes(*each) for each in ((1, 0), (20, 25), (9, 9), (10, 9))] == [
        *(True, False, True, False)
    ]


def test_ruling_impaired_is_d4_enhanced_is_d12_and_both_cancel():
    claws = Attack("claws", (6, 6))
    manners = product((False, True), repeat=2)
    rolled = [fights.dice_for(claws, impaired=less, enhanced=more) for less, more in manners]
    assert rolled == [(6, 6), (12,), (4,), (6, 6)]


def test_ruling_a_blow_that_leaves_exactly_0_is_named():
    assert [fights.strike(Target(4, 10), roll, lambda: 1).scars for roll in (3, 4, 5)] == [
        *(False, True, False)
    ]


def test_ruling_armor_is_what_is_worn_or_in_hand_and_sound_up_to_the_cap():
    def armor(*items, cap=3):
        return arms.armor(party_of(BRAM, *items), BRAM, cap)

    mail, shield = held(MAIL, BRAM, worn=True), held(SHIELD, BRAM, 1, in_hand=True)
    assert (armor(mail, shield), armor(mail, shield, cap=2)) == (3, 2)
    assert armor(replace(mail, wear=Wear.DAMAGED), shield) == armor(held(MAIL, BRAM), shield) == 1


def test_house_rule_every_attack_counts():
    struck = (7, 5, 12)
    assert fights.target(1, 9, 0, struck, 7, JEWELSEA) == Target(1, 9, taken=5, save=12)
    assert fights.target(1, 9, 0, struck, 8, JEWELSEA) == Target(1, 9)
    assert fights.target(1, 9, 0, struck, 7, replace(JEWELSEA, every_attack_counts=True)) == Target(
        1, 9
    )


def test_ruling_morale_is_due_at_the_first_loss_and_at_half_and_alone_at_no_guard():
    assert [fights.morale_stage(5, down, guard_left=0) for down in range(5)] == [0, 1, 1, 2, 2]
    assert fights.morale_stage(2, 1, guard_left=3) == 2
    assert [fights.morale_stage(1, 0, guard_left=left) for left in (1, 0)] == [0, 1]


def test_a_mishap_says_what_it_costs_in_a_fight():
    sword, knife, mail = held(SWORD, BRAM), held(KNIFE, BRAM, 1), held(MAIL, BRAM, 2, worn=True)

    def detail(item, *others):
        return mishaps.hit(party_of(BRAM, item, *others), item, JEWELSEA)[1].detail

    assert detail(sword, knife).endswith("best weapon left: Knife (d6)")
    assert detail(sword).endswith("unarmed now, d4")
    assert detail(mail).endswith("Armor 2 → 0")


@pytest.mark.parametrize(
    ("text", "dice"), [("d8", (8,)), ("1D8", (8,)), ("8", (8,)), ("d6 + d8", (6, 8))]
)
def test_damage_is_read_as_people_write_it(text, dice):
    assert read_damage(text) == dice


@pytest.mark.parametrize("text", ["2d6", "d8+1", "d0", "sword", "d6+" * 7 + "d6"])
def test_damage_that_is_a_sum_or_no_die_is_refused(text):
    with pytest.raises(Refusal):
        read_damage(text)
