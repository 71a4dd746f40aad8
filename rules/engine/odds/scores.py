"""The odds of a Score's rolls, and of a crew's collapse over many cycles, as exact fractions."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from math import lcm, prod

from rules.engine.crew import cycle as engine
from rules.engine.crew import stress
from rules.engine.crew.action_roll import Reading
from rules.engine.crew.cycle import Crew, CrewRules, Fallout, Magnitude
from rules.engine.crew.score import Outcome
from rules.engine.odds.crew import downtime_plan, readings


@lru_cache(maxsize=64)
def _chances(pool: int) -> Mapping[Reading, Fraction]:
    ways = readings(pool)
    return {reading: Fraction(each, ways.total()) for reading, each in ways.items()}


def outcomes(*pools: int) -> dict[Outcome, Fraction]:
    """The chance of each result. With several pools, the best one counts."""
    order, chances, worse = list(Outcome), {}, Fraction()
    for rank, result in enumerate(order):
        at_most = prod(
            sum(p for read, p in _chances(pool).items() if order.index(Outcome.of(read)) <= rank)
            for pool in pools
        )
        chances[result], worse = at_most - worse, Fraction(at_most)
    return chances


def trauma_from_resisting(pool: int, marked: int, boxes: int) -> Fraction:
    return sum(
        (
            chance
            for reading, chance in _chances(pool).items()
            if stress.mark(marked, stress.cost_of_resisting(reading), boxes).trauma
        ),
        Fraction(),
    )


def overindulging(pool: int, marked: int) -> Fraction:
    return sum((p for reading, p in _chances(pool).items() if reading.die > marked), Fraction())


@dataclass(frozen=True, slots=True)
class Routine:
    """What a crew does in every cycle."""

    tier: int
    friction: int
    # The dice of each downtime action that goes on Friction.
    pools: tuple[int, ...]
    # The GM burns all that is left over, and counts Entropy against downtime rolls.
    burns: bool = False
    penalty: bool = False
    rules: CrewRules = field(default_factory=CrewRules)


def collapse_within(routine: Routine, cycles: int, entropy: int = 0) -> list[Fraction]:
    """For 1 to `cycles` cycles, the chance that Entropy has reached collapse by their end."""
    start = Crew(routine.tier, entropy=entropy)
    steps, unseen = dict[Crew, Mapping[Crew, Fraction]](), [start]
    while unseen:
        if (crew := unseen.pop()) not in steps and not engine.is_collapsing(crew, routine.rules):
            steps[crew] = _cycle(crew, routine)
            unseen += steps[crew]
    # Whole numbers over one denominator: reducing fractions of this length is what takes the time.
    scale = lcm(*(chance.denominator for step in steps.values() for chance in step.values()))
    weights, chances = Counter({start: 1}), []
    for cycle in range(1, cycles + 1):
        before, weights = weights, Counter()
        for crew, weight in before.items():
            for after, chance in steps.get(crew, {}).items():
                if after in steps:
                    weights[after] += weight * int(chance * scale)
        chances.append(1 - Fraction(weights.total(), scale**cycle))
    return chances


def _cycle(crew: Crew, routine: Routine) -> Mapping[Crew, Fraction]:
    """Through the steps that play takes."""
    rules = replace(routine.rules, minor=routine.friction)
    crew, _ = engine.start_score(crew, rules)
    crew, _ = engine.burn(crew, [""] * crew.friction if routine.burns else [])
    crew, _ = engine.end_score(crew, "", Fallout(Magnitude.MINOR), rules)
    pools = [pool - (routine.penalty and crew.entropy > 0) for pool in routine.pools]
    after: dict[Crew, Fraction] = {}
    for left, chance in downtime_plan(crew.friction, crew.tier, pools).friction_left.items():
        settled = engine.settled(replace(crew, friction=left))
        after[settled] = after.get(settled, Fraction()) + chance
    return after
