"""How a Downtime is likely to end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine import odds
from rules.engine.crew import cycle as engine
from rules.engine.crew.action_roll import Result
from rules.engine.crew.cycle import Crew, CrewRules
from rules.engine.words import count, dice_count, listed


@dataclass(frozen=True, slots=True)
class Ending:
    """If Downtime ended now."""

    before: Crew
    after: Crew
    pool: int

    @property
    def results(self) -> Mapping[Result, Fraction]:
        return odds.friction_roll(self.pool)


def ending(crew: Crew, rules: CrewRules) -> Ending:
    after = engine.settled(crew)
    return Ending(crew, after, engine.friction_pool(crew, after, rules))


@dataclass(frozen=True, slots=True)
class Forecast:
    """If some actions are spent on Friction first."""

    plan: odds.Plan
    results: Mapping[Result, Fraction]
    read_as: str = ""


def describe(pools: Sequence[int]) -> str:
    """How a plan was read: "2 actions, of 3 and 2 dice"."""
    dice = dice_count(pools[0]) if len(pools) == 1 else f"{listed(map(str, pools))} dice"
    return f"{count(len(pools), 'action')}, of {dice}" if pools else "no actions"


def forecast(crew: Crew, rules: CrewRules, pools: Sequence[int]) -> Forecast:
    plan = odds.downtime_plan(crew.friction, crew.tier, pools)
    results = odds.friction_roll_after(
        plan, lambda left: ending(replace(crew, friction=left), rules).pool
    )
    return Forecast(plan, results, describe(pools))
