"""Any ruleset's odds: against worked cases, against every roll, and against play."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from io import StringIO
from itertools import combinations_with_replacement
from math import factorial, prod
from random import Random

import pytest
from django.core.management import CommandError, call_command

from rules.engine import odds, procedures, rulesets
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.odds import steps
from rules.engine.party.friction import Friction
from rules.engine.pool import DRAFTS, ODDS_FIELDS, Face, PoolRules
from rules.engine.results import BY_SLUG
from rules.engine.roller import Roller
from tests.rules import cases
from tests.rules.builders import BRAM, scene_of, take

CASES = cases.load("rulesets")["rulesets"]
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"]["name"])


def pool(rules, size=None, base=0):
    return procedures.pool_of(HouseRules(pool=rules), size, base)


def any_ruleset(seed):
    random = Random(seed)
    chosen = {e: random.choice(list(rulesets.CHOICES[e])) for e in ODDS_FIELDS if e != "faces"}
    faces = [*rulesets.FACES, "table:Omens", "table:Gems", *["respite", "spoor", "encounter"] * 2]
    return PoolRules(faces=tuple(random.choices(faces, k=chosen["die"])), **chosen)


def command(tmp_path, document, *options):
    (path := tmp_path / "rules.json").write_text(json.dumps(document))
    call_command("odds", "--ruleset", str(path), *options, stdout=(out := StringIO()))
    return out.getvalue()


@each_case
def test_the_worked_throws_read_as_they_should(case):
    standing = pool(rulesets.read(case["file"]).pool, base=case["base"])
    for throw in case["throws"]:
        found = standing.read(faces := tuple(throw["dice"]))
        assert [[each.result.slug, each.extras] for each in found] == throw["events"]
        assert (
            standing.after(faces, found, spoor_waiting=throw["spoor"]).level == throw["pool_after"]
        )
        assert standing.meetings(found, spoor_waiting=throw["spoor"])[1] == throw["spoor_after"]


@each_case
def test_the_command_prints_the_worked_figures(case, tmp_path):
    options = ["--base", case["base"], "--turns", 6, "--json"]
    printed = json.loads(command(tmp_path, case["file"], *map(str, options)))
    rolls = {each["dice"]: each for each in printed["roll"]}
    assert all(row.items() <= rolls[row["dice"]].items() for row in case["roll"])
    assert case["long_run"].items() <= printed["long_run"][0].items()
    assert printed["ahead"] == {part: case["ahead"][part] for part in ("chance", "expected")}
    assert case["file"]["name"] in command(tmp_path, case["file"])


def test_both_drafts_are_points_of_the_same_space():
    read = [rulesets.read(case["file"]).pool.for_odds() for case in CASES[:2]]
    assert read == [each.for_odds() for each in DRAFTS.values()]


def every_roll(dice, sides):
    for faces in combinations_with_replacement(range(1, sides + 1), dice):
        orders = factorial(dice) // prod(map(factorial, Counter(faces).values()))
        yield faces, Fraction(orders, sides**dice)


@pytest.mark.parametrize("seed", range(40))
def test_counting_agrees_with_every_roll(seed):
    rules, waiting = any_ruleset(seed), bool(seed % 2)
    dice = min(rules.most_dice, {4: 9, 6: 7, 8: 5}.get(rules.die, 4))
    standing = pool(rules, base=min(1, rules.most_base)).rolling(dice)
    moves, chances, means, several = Counter(), Counter(), Counter(), 0
    for faces, chance in every_roll(dice, rules.die):
        found = standing.read(faces)
        met, waits = standing.meetings(found, spoor_waiting=waiting)
        moves[standing.after(faces, found, spoor_waiting=waiting).level, waits] += chance
        chances.update(dict.fromkeys({e.result.slug for e in found} | {met and odds.MET}, chance))
        for match in found:
            means[match.result] += match.times * chance
        several += chance * (sum(e.times for e in found if e.result is not Face.RESPITE) > 1)
    step = odds.next_step(standing, spoor_waiting=waiting)
    counted = steps.moves(step.start).items()
    assert {(to.procedure.level, to.spoor_waiting): chance for to, chance in counted} == moves
    assert all(step.chance(each) == chances[each] for each in (*BY_SLUG, odds.MET))
    assert (+Counter(step.expected), standing.several()) == (means, several)


@pytest.mark.parametrize("seed", range(8))
def test_the_long_run_agrees_with_play(seed):
    rules, turns = replace(any_ruleset(seed), heavy_dice=0), 2000
    base, house = min(1, rules.most_base), HouseRules(pool=rules)
    scene = replace(scene_of(BRAM), friction=Friction(rules, (("Alarm", 1),)))
    random, met = Random(seed), 0
    for _ in range(turns):
        scene, _, _ = take(replace(scene, met=()), house, Roller(random))
        met += len(scene.met)
    expected = odds.long_run(house, base).met * turns / 100
    assert met == pytest.approx(expected, abs=4 * expected**0.5 + 1)


def test_twenty_d12_are_counted():
    faces = (*["respite", "spoor", "encounter"] * 3, "grind", "burnout", "nothing")
    rules = PoolRules(die=12, faces=faces, match=4, reset_on="never")
    run = odds.long_run(HouseRules(pool=rules))
    assert (run.at_cap, run.met) == (
        1,
        pytest.approx(100 * odds.next_step(pool(rules, 20)).met, 0.5),
    )


def test_a_lull_is_as_long_as_its_chances_say():
    lull = odds.lull(pool(PoolRules(), 1))
    assert lull.chances[:2] == pytest.approx((1 / 6, 5 / 6 * 81 / 216))
    assert sum(lull.chances) == pytest.approx(1)
    assert lull.dice == pytest.approx(2 + lull.mean)


@pytest.mark.parametrize("seed", range(20))
def test_a_file_reads_back_as_the_same_ruleset(seed):
    rules = replace(any_ruleset(seed), switches=(("Alarm", 2),), grind_takes="1d4", steps=("turn",))
    assert rulesets.read(rulesets.write(rulesets.Ruleset(rules))).pool == rules


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"die": 7}, "“die” is one of 4, 6"),
        ({"die": 8}, "“faces” lists 6"),
        ({"dice_per_step": True}, "“dice_per_step” is 1 to 3, not true"),
        ({"faces": ["doom"] * 6}, "“faces” number 1 is one of"),
        ({"matches": 2}, '"matches" is not a field'),
        ({"version": 2}, "“version”"),
        ({"grind_takes": "lots"}, "“grind_takes”"),
        ({"switches": [{"name": "A"}]}, "“switches” number 1 “dice” is missing"),
        ({"conditions": [{"name": "A", "cleared_by": []}]}, "“cleared_by”"),
        ({"format": None}, "not a ruleset"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_field(tmp_path, change, reason):
    with pytest.raises(CommandError, match=reason):
        command(tmp_path, CASES[0]["file"] | change)


@pytest.mark.parametrize(
    ("die", "typed", "faces"),
    [(8, "178", (1, 7, 8)), (10, "103 0", (10, 3, 10)), (12, "12.1,35", (12, 1, 3, 5))],
)
def test_other_dice_are_read_as_they_are_typed(die, typed, faces):
    assert pool(PoolRules(die=die)).read_typed(typed) == faces


def test_digits_that_could_be_two_throws_of_d12_are_refused():
    with pytest.raises(Refusal, match="two ways"):
        pool(PoolRules(die=12)).read_typed("112")
