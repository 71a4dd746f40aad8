from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from rules.engine import odds, procedures
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Draft, Face
from tests.rules import cases
from tests.rules.builders import matches
from tests.rules.odds.one_roll import RollOdds, one_roll
from tests.rules.odds.rulesets import DISTINCT, EACH_HOUSE_RULE, FEAR_THE_DARK, JEWELSEA, name


@cache
def every_ordered_roll(dice):
    """Each handful of dice, with the number of ordered rolls that were that handful."""
    return Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))


def brute_force(dice, rules):
    readings = [(matches(rules, faces), n) for faces, n in every_ordered_roll(dice).items()]

    def mean(value):
        return Fraction(sum(value(matches) * n for matches, n in readings), 6**dice)

    def events(face):
        repeats = face in (Face.GRIND, Face.INVENTORY, Face.ENVIRONMENT)
        return mean(lambda matches: face in matches and 1 + repeats * matches[face])

    return RollOdds(
        dice,
        match=mean(bool),
        trouble=mean(lambda matches: any(face != Face.RESPITE for face in matches)),
        monsters_without_spoor=mean(lambda matches: Face.ENCOUNTER in matches),
        monsters_with_spoor=mean(lambda matches: max(matches, default=0) >= Face.SPOOR),
        faces={face: mean(lambda matches, face=face: face in matches) for face in Face},
        events={face: events(face) for face in Face},
    )


@pytest.mark.parametrize("case", cases.load("odds")["roll"], ids="{0[rules]}-{0[dice]}".format)
def test_the_worked_rolls_come_out_exactly(case):
    roll = one_roll(case["dice"], HouseRules(Draft(case["rules"])))
    assert roll.match == Fraction(case["match"])
    assert roll.faces == {face: Fraction(case[face.slug]) for face in Face}


@pytest.mark.parametrize("rules", dict.fromkeys(DISTINCT + EACH_HOUSE_RULE), ids=name)
def test_the_odds_agree_with_every_ordered_roll_up_to_six_dice(rules):
    for dice in range(1, 7):
        assert one_roll(dice, rules) == brute_force(dice, rules)


def test_any_pair_has_its_published_chance():
    chances = [str(one_roll(dice, FEAR_THE_DARK).match) for dice in range(2, 7)]
    assert chances == ["1/6", "4/9", "13/18", "49/54", "319/324"]


def test_twelve_dice_always_match_and_eleven_do_not():
    assert one_roll(11, JEWELSEA).match < 1
    assert {one_roll(dice, JEWELSEA).match for dice in range(12, 21)} == {1}


def test_even_twenty_dice_can_miss_when_ones_never_match():
    roll = one_roll(20, HouseRules(ones_never_match=True))
    assert roll.trouble == roll.match < 1
    assert roll.faces[Face.RESPITE] == 0


def test_a_waiting_spoor_makes_monsters_likelier():
    roll = one_roll(2, JEWELSEA)
    assert roll.monsters(spoor_waiting=False) == Fraction(1, 36)
    assert roll.monsters(spoor_waiting=True) == Fraction(2, 36)


def test_rules_that_leave_the_odds_alone_share_one_answer():
    def step(rules):
        return odds.next_step(procedures.pool_of(rules, 4))

    assert step(HouseRules(grind_amount=9)) is step(JEWELSEA)
    assert step(HouseRules(Draft.FEAR_THE_DARK, ones_never_match=True)) is step(FEAR_THE_DARK)
