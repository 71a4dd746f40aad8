import math
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.engine import odds, procedures
from rules.engine.expedition import turn
from rules.engine.house_rules import HouseRules
from rules.engine.library.tables import Environment
from rules.engine.party import Item, Party
from rules.engine.pool import Face
from rules.engine.results import NOTHING, Hazard
from rules.engine.roller import Roller
from tests.rules import cases
from tests.rules.builders import take
from tests.rules.odds.rulesets import DISTINCT, name

# Nobody is there to be worn down, so the heavy load holds base friction at 1.
IDOL = Party({}, {1: Item(1, "Idol", spot="hauled")})
CLASSIC, OVERLOADED, UNDERCLOCK = map(HouseRules, ("classic", "overloaded", "underclock"))
EDITED = replace(OVERLOADED, face_4=Face.GRIND, face_5=Face.INVENTORY, face_6=Face.ENCOUNTER)


def scene_at(memory, spoor):
    return turn.Scene(IDOL, Environment(), spoor=turn.Spoor() if spoor else None).remembering(
        memory
    )


def figures(rules, memory, spoor, turns):
    return odds.ahead(procedures.of(rules, memory, base=1), turns, spoor_waiting=spoor)


def counted(events):
    return Counter("met" if event.kind == "encounter" else event.kind for event in events)


@pytest.mark.parametrize("case", cases.load("ahead")["ahead"])
def test_the_worked_cases(case):
    procedure = procedures.of(HouseRules(case["rules"]), {"pool": case["pool"]}, case["base"])
    ahead = odds.ahead(procedure, case["turns"], spoor_waiting=case["spoor"])
    assert dict(ahead.chance) == pytest.approx(case["chance"], abs=5e-7)
    assert dict(ahead.expected) == pytest.approx(case["expected"], abs=5e-7)


def every_throw(rules, scene):
    """Worked out here, and not by the procedure: each throw, and its chance."""
    if rules.draft == "underclock":
        return exploding(scene.checks["count"], scene.checks["die"])
    if rules.draft == "classic":
        dice = int(scene.checks["since"] + 1 >= rules.check_every)
    else:
        dice = 1 if rules.draft == "overloaded" else scene.pool + 1
    alike = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))
    return [(faces, Fraction(ways, 6**dice)) for faces, ways in alike.items()]


def exploding(count, die):
    for face in range(1, die + 1):
        left = count - face or 3
        again = exploding(left, die) if face == die and left > 0 else [((), 1)]
        yield from (((face, *more), Fraction(chance, die)) for more, chance in again)


def brute_force(rules, scene, turns):
    """The chance of each tally of events, by playing every throw through the real engine."""
    paths = {((*scene.memory.items(),), scene.spoor is not None, (0, 0, 0, 0)): Fraction(1)}
    for _ in range(turns):
        before, paths = paths, defaultdict(Fraction)
        for (memory, spoor), alike in by_position(before).items():
            scene = scene_at(dict(memory), spoor)
            for faces, chance in every_throw(rules, scene):
                after, _, events = take(scene, rules, Roller(Random(0), {"pool": faces}))
                told, position = counted(events), tuple(after.memory.items())
                for tally, so_far in alike:
                    more = tuple(
                        n + told[what] for n, what in zip(tally, odds.COUNTED, strict=True)
                    )
                    paths[position, after.spoor is not None, more] += so_far * chance
    return [(tally, chance) for (*_, tally), chance in paths.items()]


def by_position(paths):
    grouped = defaultdict(list)
    for (memory, spoor, tally), chance in paths.items():
        grouped[memory, spoor].append((tally, chance))
    return grouped


STARTS = [
    *((rules, {"pool": 1}) for rules in DISTINCT),
    (replace(CLASSIC, check_every=2, check_chance=2), {"since": 1}),
    (EDITED, {"exhausted": 0}),
    (UNDERCLOCK, {"count": 12, "die": 6}),
    (UNDERCLOCK, {"count": 20, "die": 10}),
]
each_start = pytest.mark.parametrize(
    ("rules", "memory"), STARTS, ids=[name(it) for it, _ in STARTS]
)


@each_start
@pytest.mark.parametrize("spoor", [False, True])
def test_three_turns_agree_with_every_throw_played_through_the_engine(rules, memory, spoor):
    paths, ahead = brute_force(rules, scene_at(memory, spoor), 3), figures(rules, memory, spoor, 3)
    assert sum(chance for _, chance in paths) == 1
    for n, what in enumerate(odds.COUNTED):
        exact = (
            sum(it for tally, it in paths if tally[n]),
            sum(it * tally[n] for tally, it in paths),
        )
        assert (ahead.chance[what], ahead.expected[what]) == pytest.approx(exact, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "memory"), STARTS[3:-1], ids=[name(it) for it, _ in STARTS[3:-1]]
)
def test_seeded_journeys_through_the_engine_agree(rules, memory):
    journeys, roller, seen, total = 1000, Roller(Random(46)), Counter(), Counter()
    for _ in range(journeys):
        scene, told = scene_at(memory, True), Counter()
        for _ in range(8):
            scene, _, events = take(scene, rules, roller)
            told += counted(events)
        seen.update(told.keys())
        total += told
    ahead = figures(rules, memory, True, 8)
    # About three standard errors.
    for what in odds.COUNTED:
        assert seen[what] / journeys == pytest.approx(ahead.chance[what], abs=0.05)
        assert total[what] / journeys == pytest.approx(ahead.expected[what], abs=0.11)


@pytest.mark.parametrize("key", procedures.BY_KEY)
def test_a_fresh_start_agrees_with_the_wait_and_a_long_way_with_the_long_run(key):
    rules = HouseRules(key)
    met = [odds.ahead(procedures.of(rules), turns).chance["met"] for turns in range(1, 37)]
    assert met == pytest.approx(odds.monster_wait(rules).series)
    far, further = (odds.ahead(procedures.of(rules), turns).expected["met"] for turns in (100, 200))
    assert further - far == pytest.approx(odds.long_run(rules).met, abs=1e-4)


def test_only_what_is_certain_is_given_as_certain():
    assert odds.ahead(procedures.of(CLASSIC), 1).clear == 1
    assert odds.ahead(procedures.of(replace(CLASSIC, check_chance=6)), 2).clear == 0
    assert odds.ahead(procedures.of(UNDERCLOCK), 200).clear > 0
    assert odds.ahead(procedures.of(UNDERCLOCK), 200).chance["grind"] == 0


def test_the_overloaded_dies_own_hazards_are_counted_too():
    ahead = odds.ahead(procedures.of(OVERLOADED), 6)
    assert ahead.expected["guttering"] == pytest.approx(1)
    assert ahead.chance["exhaustion"] == pytest.approx(1 - (5 / 6) ** 6)


@pytest.mark.parametrize("meaning", [NOTHING, Face.SPOOR, Hazard.EXHAUSTION])
def test_a_die_with_no_encounter_never_brings_monsters(meaning):
    rules = replace(OVERLOADED, **{f"face_{face}": meaning for face in range(1, 7)})
    run, wait = odds.long_run(rules), odds.monster_wait(rules)
    assert (run.met, run.turns_between_monsters, wait.mean) == (0, math.inf, math.inf)
    assert sum(run.events.values()) == pytest.approx(100 * bool(meaning))
