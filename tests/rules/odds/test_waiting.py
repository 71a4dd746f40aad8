from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod
from random import Random

import pytest

from rules.engine import odds, procedures
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
from tests.rules.builders import by_result
from tests.rules.odds.rulesets import DISTINCT, FEAR_THE_DARK, JEWELSEA, name


def test_the_classic_check_has_its_published_figures():
    wait = odds.monster_wait(HouseRules("classic"))
    assert (f"{wait.within(12):.1%}", f"{wait.within(24):.1%}") == ("66.5%", "88.8%")
    assert wait.series[:3] == pytest.approx((0, 1 / 6, 1 / 6))
    assert wait.mean == pytest.approx(12)


def test_the_overloaded_die_is_one_in_six_every_turn():
    wait = odds.monster_wait(HouseRules("overloaded"))
    assert wait.series == pytest.approx([1 - (5 / 6) ** turns for turns in range(1, 37)])
    assert wait.mean == pytest.approx(6)


def test_the_underclock_has_its_published_mean():
    assert round(odds.monster_wait(HouseRules("underclock")).mean, 1) == 5.9


def test_the_underclock_runs_out_at_once_only_on_three_sixes_and_then_three_or_more():
    assert odds.monster_wait(HouseRules("underclock")).within(1) == pytest.approx(4 / 6**4)


def test_the_underclock_agrees_with_seeded_dice():
    random = Random(20)

    def turns_until_monsters():
        clock, turns = 20, 1
        while (clock := clock - (die := random.randint(1, 6)) or 3) > 0:
            turns += die < 6
        return turns

    waits = [turns_until_monsters() for _ in range(20_000)]
    seen = [sum(wait <= turns for wait in waits) / len(waits) for turns in range(1, 13)]
    assert odds.monster_wait(HouseRules("underclock")).series[:12] == pytest.approx(seen, abs=0.01)


def handfuls(dice):
    for faces in combinations_with_replacement(range(1, 7), dice):
        yield faces, factorial(dice) / prod(map(factorial, Counter(faces).values())) / 6**dice


@pytest.mark.parametrize("rules", DISTINCT, ids=name)
def test_the_first_turns_of_a_pool_agree_with_reading_every_roll(rules):
    base = 2 if rules.draft == "jewelsea" else 0
    unmet, series = {(base, False): 1.0}, []
    for _ in range(5):
        before, unmet = unmet, Counter()
        for (size, waiting), share in before.items():
            for faces, chance in handfuls(size + 1):
                pool = procedures.pool_of(rules, base=base)
                matches = by_result(found := pool.read(faces))
                if not (Face.ENCOUNTER in matches or (waiting and Face.SPOOR in matches)):
                    left = pool.after(faces, found, spoor_waiting=waiting).level
                    unmet[left, waiting or Face.SPOOR in matches] += share * chance
        series.append(1 - unmet.total())
    assert odds.monster_wait(rules, base).series[:5] == pytest.approx(series, abs=1e-12)


def test_a_pools_mean_wait_is_the_sum_of_its_chances_of_still_waiting():
    wait = odds.monster_wait(FEAR_THE_DARK)
    assert wait.mean == pytest.approx(1 + sum(1 - met for met in wait.series))


def test_a_heavier_load_brings_monsters_sooner():
    means = [odds.monster_wait(JEWELSEA, base).mean for base in odds.BASES]
    assert means[0] > means[1] > means[2] > means[3]


@pytest.mark.parametrize("turns", [0, 37])
def test_a_turn_outside_the_series_is_an_error(turns):
    with pytest.raises(ValueError, match="1 to 36 turns"):
        odds.monster_wait(JEWELSEA).within(turns)
