"""How a Downtime is likely to end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine import crew as engine
from rules.engine import odds
from rules.engine.action_roll import Result
from rules.engine.crew import Crew, CrewRules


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


def forecast(crew: Crew, rules: CrewRules, pools: Sequence[int]) -> Forecast:
    plan = odds.downtime_plan(crew.friction, crew.tier, pools)
    results = odds.friction_roll_after(
        plan, lambda left: ending(replace(crew, friction=left), rules).pool
    )
    return Forecast(plan, results)
