"""The odds, counted through the code that reads a roll in play. docs/odds.md has the method."""

from rules.engine.odds.crew import Plan, downtime_plan, friction_roll, friction_roll_after
from rules.engine.odds.expedition import BASES, LongRun, long_run, monster_wait
from rules.engine.odds.journey import COUNTED, Ahead, ahead
from rules.engine.odds.legs import Leg, along
from rules.engine.odds.lulls import Lull, lull
from rules.engine.odds.steps import MET, Step, next_step
from rules.engine.odds.waiting import HORIZON, Wait

__all__ = [
    "BASES",
    "COUNTED",
    "HORIZON",
    "MET",
    "Ahead",
    "Leg",
    "LongRun",
    "Lull",
    "Plan",
    "Step",
    "Wait",
    "ahead",
    "along",
    "downtime_plan",
    "friction_roll",
    "friction_roll_after",
    "long_run",
    "lull",
    "monster_wait",
    "next_step",
]
