"""How long until monsters come, under the pool or under any other check."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.engine.odds import chain
from rules.engine.odds.chain import State

# Six hours of dungeon turns.
HORIZON = 36


@dataclass(frozen=True, slots=True)
class Wait:
    # The chance of having met monsters by the end of turn 1, 2, … HORIZON.
    series: tuple[float, ...]
    # The turn that they come on, on average. It is infinite if they never can.
    mean: float

    def within(self, turns: int) -> float:
        if not 1 <= turns <= HORIZON:
            raise ValueError(f"The series runs from 1 to {HORIZON} turns, not to {turns}.")
        return self.series[turns - 1]


def wait(start: State, turn: Callable[[State], Mapping[State | None, float]]) -> Wait:
    """`turn` gives the chance of each state that can follow another, and of None: monsters."""
    moves = chain.explore(None, lambda state: {start: 1.0} if state is None else turn(state))
    # Monsters lead back to the start, so the wait is the turns spent elsewhere for each meeting.
    can_come = any(None in following for following in moves.values())
    mean = 1 / chain.shares(moves)[None] - 1 if can_come else math.inf
    return Wait(_series(start, moves), mean)


def _series(
    start: State, moves: Mapping[State | None, Mapping[State | None, float]]
) -> tuple[float, ...]:
    unmet: dict[State | None, float] = {start: 1.0}
    met, series = 0.0, []
    for _ in range(HORIZON):
        before, unmet = unmet, defaultdict(float)
        for state, share in before.items():
            for following, chance in moves[state].items():
                unmet[following] += share * chance
        # Rounding could carry the sum a hair past certainty.
        met = min(1.0, met + unmet.pop(None, 0.0))
        series.append(met)
    return tuple(series)
