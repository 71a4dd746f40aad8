"""Markov chains: where a process that moves by chance spends its time."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

State = TypeVar("State", bound=Hashable)


def explore(
    start: State, moves: Callable[[State], Mapping[State, float]]
) -> dict[State, Mapping[State, float]]:
    """Every state that can follow from `start`, nearest first, with the chances of its moves."""
    chain = {}
    queue = [start]
    for state in queue:
        if state not in chain:
            chain[state] = moves(state)
            queue.extend(chain[state])
    return chain


def settled(chain: Mapping[State, Mapping[State, float]]) -> dict[State, Mapping[State, float]]:
    """The states that the process keeps coming back to, without those that it leaves for good."""
    return min((explore(state, chain.__getitem__) for state in chain), key=len)


def shares(chain: Mapping[State, Mapping[State, float]]) -> dict[State, float]:
    """The share of all time spent in each state. Every state must lead back to the first.

    This is the state reduction of Grassmann, Taksar and Heyman. It never subtracts, so rounding
    errors stay in the last digits even where a state is very rare.
    """
    rows = [[moves.get(state, 0.0) for state in chain] for moves in chain.values()]
    # Take out the last state, and send whatever entered it on to where it would have gone.
    for last in range(len(rows) - 1, 0, -1):
        exits = [(to, chance) for to, chance in enumerate(rows[last][:last]) if chance]
        leaving = sum(chance for _, chance in exits)
        for row in rows[:last]:
            if row[last]:
                row[last] /= leaving
                for to, chance in exits:
                    row[to] += row[last] * chance
    visits = [1.0]
    for state in range(1, len(rows)):
        visits.append(sum(visits[earlier] * rows[earlier][state] for earlier in range(state)))
    total = sum(visits)
    return {state: each / total for state, each in zip(chain, visits, strict=True)}
