from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import pytest

from rules.engine import odds
from rules.engine.errors import Refusal
from rules.engine.expedition import turn
from rules.engine.house_rules import HouseRules
from rules.engine.library.tables import Environment
from rules.engine.odds import chain
from rules.engine.party import Item, Party
from rules.engine.pool import Draft, Face
from rules.engine.roller import Roller
from tests.rules import cases
from tests.rules.builders import take
from tests.rules.odds.one_roll import one_roll
from tests.rules.odds.rulesets import DISTINCT, FEAR_THE_DARK, JEWELSEA, name

TURNS = 100_000


@pytest.mark.parametrize("case", cases.load("odds")["long_run"], ids="base {0[base]}".format)
def test_the_worked_long_runs_are_right_to_four_decimals(case):
    run = odds.long_run(HouseRules(Draft(case["rules"])), case["base"])
    assert round(run.met, 4) == case["met"]
    for face in (Face.GRIND, Face.INVENTORY, Face.ENVIRONMENT):
        assert round(run.events[face], 4) == case[face.slug]


@pytest.mark.parametrize("rules", [JEWELSEA, FEAR_THE_DARK], ids=name)
def test_seeded_turns_through_the_engine_agree_with_the_long_run(rules):
    # Nobody is there to be worn down, so the heavy load holds base friction at 1.
    party = Party({}, {1: Item(1, "Idol", spot="hauled")})
    scene, roller = turn.Scene(party, Environment()), Roller(Random(46))
    told, signs = Counter(), 0
    for _ in range(TURNS):
        before = scene
        scene, _, events = take(scene, rules, roller)
        told.update(event.kind for event in events)
        signs += scene.spoor is not None and before.spoor is None

    run = odds.long_run(rules, base=1)
    expected = {face.slug: rate for face, rate in run.events.items()}
    # A spoor that arrives is told as an encounter, and every sign is followed by one.
    expected |= {"encounter": run.met, "spoor": run.events[Face.SPOOR] / 2}
    seen = {kind: 100 * times / TURNS for kind, times in told.items()}
    # About three standard errors.
    assert seen == pytest.approx(expected, abs=0.3)
    assert signs == told["spoor"]


@pytest.mark.parametrize("base", odds.BASES)
@pytest.mark.parametrize("rules", [each for each in DISTINCT if each.draft == "jewelsea"], ids=name)
def test_jewelsea_agrees_with_exact_sums_from_one_reset_to_the_next(rules, base):
    reached, turns, events = Fraction(1), 0, defaultdict(Fraction)
    for dice in range(base + 1, 21):
        roll = one_roll(dice, rules)
        # Twenty dice are rolled again until they match.
        rolls = reached / roll.match if dice == 20 else reached
        turns += rolls
        for face in Face:
            events[face] += rolls * roll.events[face]
        reached *= 1 - roll.match

    run = odds.long_run(rules, base)
    exact = {face: float(100 * events[face] / turns) for face in Face}
    assert dict(run.events) == pytest.approx(exact, abs=1e-10)
    assert run.met == pytest.approx(exact[Face.ENCOUNTER] + exact[Face.SPOOR] / 2, abs=1e-10)


def test_leaving_the_idol_brings_monsters_every_eleven_turns_not_every_eight():
    gaps = [round(odds.long_run(JEWELSEA, base).turns_between_monsters) for base in (1, 2)]
    assert gaps == [11, 8]


def test_fear_the_dark_has_no_base_friction():
    assert odds.long_run(FEAR_THE_DARK, 3) is odds.long_run(FEAR_THE_DARK)
    assert odds.monster_wait(FEAR_THE_DARK, 3) is odds.monster_wait(FEAR_THE_DARK)


@pytest.mark.parametrize("figure", [odds.long_run, odds.monster_wait])
@pytest.mark.parametrize("base", [-1, 4])
def test_a_base_that_no_load_gives_is_refused(figure, base):
    with pytest.raises(Refusal, match=f"0 to 3, not {base}"):
        figure(JEWELSEA, base)


def test_a_chain_that_goes_round_shares_its_time_by_how_long_it_stays():
    moves = {"a": {"b": 1.0}, "b": {"b": 0.5, "c": 0.5}, "c": {"a": 1.0}, "unreached": {"a": 1.0}}
    shares = chain.shares(chain.explore("a", moves.get))
    assert shares == pytest.approx({"a": 0.25, "b": 0.5, "c": 0.25})
