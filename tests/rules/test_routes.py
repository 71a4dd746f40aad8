"""Routes, layouts and the odds along a route, each against a plainer way of getting it."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from rules.engine import odds, procedures
from rules.engine.house_rules import HouseRules
from rules.engine.world import compass
from rules.engine.world.layout import SPACING, lay_out
from rules.engine.world.routes import Routes, Way


@pytest.mark.parametrize("seed", range(20))
def test_the_route_is_the_quickest_of_all_that_there_are(seed):
    random = Random(seed)
    ways = [Way(n, *random.sample(range(6), 2), random.choice([1, 1, 2, 24])) for n in range(11)]
    routes = Routes(ways, [0, 1])

    def seconds(stops):
        hops = zip(stops, stops[1:], strict=False)  # noqa: RUF007
        return sum(min([w.seconds for w in ways if w[1:3] == hop] or [1e9]) for hop in hops)

    for start in range(2, 6):
        every = [(start, *p) for n in range(1, 6) for p in permutations({*range(6)} - {start}, n)]
        best = min(seconds(stops) for stops in every if stops[-1] < 2)
        found = routes.start_at(start)
        assert (found and sum(way.seconds for way in found)) == (best if best < 1e9 else None)


def test_a_layout_follows_compass_words_and_keeps_what_is_placed():
    exits = [("a", "b", "north door"), ("c", "b", "the NW stair"), ("a", "d", "north hatch")]
    points = lay_out("abcde", exits, {"a": (24, 0)})
    assert (points["a"], points["b"], points["c"]) == ((24, 0), (24, -SPACING), (24 + SPACING, 0))
    assert points["d"][1] < 0
    assert len(set(points.values())) == 5


def test_a_label_is_turned_round_for_the_far_end():
    assert compass.reverse("North-east stair down") == "southwest stair up"
    assert compass.reverse("Neil’s eastern arch") == "Neil’s west arch"


@pytest.mark.parametrize("key", procedures.BY_KEY)
@pytest.mark.parametrize("waiting", [(), ("cave",), ("wood",)])
def test_the_odds_along_a_route_agree_with_following_every_turn(key, waiting):
    start = procedures.of(HouseRules(key), base=1)
    legs = [odds.Leg("cave", 3), odds.Leg("wood", 2), odds.Leg("cave", 2)]
    unmet = {(start, frozenset(waiting)): 1.0}
    for where in (leg.environment for leg in legs for _ in range(leg.turns)):
        before, unmet = unmet, Counter()
        for (procedure, spoors), share in before.items():
            for after, waits, met, chance in procedure.outcomes(spoor_waiting=where in spoors):
                if not met:
                    unmet[after, spoors | {where} if waits else spoors] += share * chance
    along = odds.along(start, legs, waiting)
    assert along.clear == pytest.approx(unmet.total(), abs=1e-12)
    if key == "jewelsea":
        assert along.expected["grind"] == pytest.approx(odds.ahead(start, 7).expected["grind"])
