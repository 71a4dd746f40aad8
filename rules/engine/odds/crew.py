"""The crew's odds, as exact fractions: the Friction Roll, and a Downtime spent on Friction."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from types import MappingProxyType

from rules.engine.crew import action_roll
from rules.engine.crew.action_roll import Reading, Result
from rules.engine.errors import Refusal

# Far past any game. Exact fractions gain digits with every die, and these keep them quick.
MAX_FRICTION_DICE = 5_000
MAX_ACTIONS = 100
MAX_ACTION_DICE = 50

D6 = range(1, 7)


@dataclass(frozen=True, slots=True)
class Plan:
    """What some actions against Friction will come to, when the crew settles."""

    no_new_entropy: Fraction
    expected_entropy: Fraction
    # The chance of each amount of Friction left before settling, least first.
    friction_left: Mapping[int, Fraction]


@lru_cache(maxsize=256)
def friction_roll(dice: int) -> Mapping[Result, Fraction]:
    """The chance of each of the five results, in order."""
    if dice > MAX_FRICTION_DICE:
        raise Refusal(f"Odds go up to a Friction Roll of {MAX_FRICTION_DICE:,} dice, not {dice:,}.")
    rolls = dict.fromkeys(Result, 0)
    for reading, ways in readings(dice).items():
        rolls[reading.result] += ways
    total = sum(rolls.values())
    return MappingProxyType({result: Fraction(ways, total) for result, ways in rolls.items()})


def downtime_plan(friction: int, tier: int, pools: Iterable[int]) -> Plan:
    """`pools` has the dice of each action that will try to reduce Friction."""
    # Their order makes no difference, so every order shares one answer.
    planned = tuple(sorted(pools))
    if friction < 0 or tier < 0:
        raise Refusal("Friction and Tier cannot be below 0.")
    if len(planned) > MAX_ACTIONS:
        raise Refusal(f"Odds go up to a plan of {MAX_ACTIONS} actions, not {len(planned):,}.")
    if planned and planned[-1] > MAX_ACTION_DICE:
        raise Refusal(f"Odds go up to an action of {MAX_ACTION_DICE} dice, not {planned[-1]:,}.")
    return _plan(friction, tier, planned)


def friction_roll_after(plan: Plan, dice_for: Callable[[int], int]) -> dict[Result, Fraction]:
    """The Friction Roll that follows a plan. `dice_for` gives its dice from the Friction left."""
    results = dict.fromkeys(Result, Fraction())
    for left, share in plan.friction_left.items():
        for result, chance in friction_roll(dice_for(left)).items():
            results[result] += share * chance
    return results


@lru_cache(maxsize=256)
def _plan(friction: int, tier: int, pools: tuple[int, ...]) -> Plan:
    rolls = Counter({friction: 1})
    for pool in pools:
        effects: Counter[int] = Counter()
        for reading, ways in readings(pool).items():
            effects[reading.effect] += ways
        before, rolls = rolls, Counter()
        for (left, so_far), (effect, ways) in product(before.items(), effects.items()):
            rolls[max(0, left - effect)] += so_far * ways
    total = rolls.total()
    over_tier = {left - tier: ways for left, ways in rolls.items() if left > tier}
    return Plan(
        no_new_entropy=1 - Fraction(sum(over_tier.values()), total),
        expected_entropy=Fraction(sum(gain * ways for gain, ways in over_tier.items()), total),
        friction_left=MappingProxyType({n: Fraction(rolls[n], total) for n in sorted(rolls)}),
    )


def readings(pool: int) -> Counter[Reading]:
    """How many of the ordered rolls of an action's dice give each reading."""
    dice = action_roll.dice_rolled(pool)
    if dice <= 2:
        return Counter(action_roll.read(pool, faces) for faces in product(D6, repeat=dice))
    # Only the highest face counts, and whether it shows twice: one roll can stand for its like.
    found: Counter[Reading] = Counter()
    for top in D6:
        once = dice * (top - 1) ** (dice - 1)
        found[action_roll.read(pool, (top,))] += once
        found[action_roll.read(pool, (top, top))] += top**dice - (top - 1) ** dice - once
    return found
