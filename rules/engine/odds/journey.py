"""What the next so many turns in peril hold, from a procedure as it stands.

Each figure is worked backward from the last turn, for every position at once. So while a party
counts its way home, each turn's answer is already there.
"""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from rules.engine.errors import Refusal
from rules.engine.odds import chain, steps
from rules.engine.odds.steps import MET, Position
from rules.engine.pool import Face
from rules.engine.procedures import Procedure
from rules.engine.results import Hazard

_MAX_TURNS = 1000
# Every answer has these. It has a hazard too, if its procedure can bring it.
COUNTED = (Face.GRIND.slug, Face.INVENTORY.slug, Face.ENVIRONMENT.slug, MET)

# For each position, by its number: where it can lead, and how likely that is.
_Moves = Sequence[Sequence[tuple[int, float]]]
# For each number of turns from 0, a figure for each position.
_Table = Sequence[Sequence[float]]


@dataclass(frozen=True, slots=True)
class Ahead:
    # The chance of at least one, and how many to expect.
    chance: Mapping[str, float]
    expected: Mapping[str, float]
    # The chance of no monsters. It is exactly 0 or 1 only where that is certain.
    clear: float


def ahead(procedure: Procedure, turns: int, *, spoor_waiting: bool = False) -> Ahead:
    """With base friction held fixed, and no breather on the way."""
    if not 0 <= turns <= _MAX_TURNS:
        raise Refusal(f"The odds reach {_MAX_TURNS} turns ahead, not {turns}.")
    start = steps.position(procedure, spoor_waiting=spoor_waiting)
    graph, number = _place(start)
    # Distances near one another share a table.
    tables = _tables(graph, max(16, 1 << turns.bit_length()))
    spared = {what: table[turns][number] for what, (table, _) in tables.items()}
    expected = {what: table[turns][number] for what, (_, table) in tables.items()}
    # Rounding could leave a trace of what cannot come.
    spared = {what: min(1.0, each) if expected[what] else 1.0 for what, each in spared.items()}
    chance = {what: 1 - each for what, each in spared.items()}
    return Ahead(MappingProxyType(chance), MappingProxyType(expected), spared[MET])


@dataclass(frozen=True, eq=False)
class _Graph:
    """Positions that lead only to one another, numbered."""

    numbers: Mapping[Position, int]


@lru_cache(maxsize=1024)
def _place(start: Position) -> tuple[_Graph, int]:
    graph = _graph(frozenset(chain.explore(start, steps.onward)))
    return graph, graph.numbers[start]


@lru_cache(maxsize=64)
def _graph(positions: frozenset[Position]) -> _Graph:
    return _Graph({position: number for number, position in enumerate(positions)})


@lru_cache(maxsize=64)
def _tables(graph: _Graph, turns: int) -> Mapping[str, tuple[_Table, _Table]]:
    """For each thing that is counted: the chance of being spared it, and how many to expect."""

    def moves(but: str) -> _Moves:
        onward = (steps.onward(position, but) for position in graph.numbers)
        return [[(graph.numbers[to], chance) for to, chance in each.items()] for each in onward]

    means = [
        {result.slug: mean for result, mean in step.expected.items()} | {MET: step.met}
        for step in map(steps.step, graph.numbers)
    ]
    hazards = (each.slug for each in Hazard if any(each.slug in mean for mean in means))
    every = moves(but="")
    return {
        what: (
            _backward(moves(but=what), [0.0] * len(means), 1.0, turns),
            _backward(every, [float(mean.get(what, 0)) for mean in means], 0.0, turns),
        )
        for what in (*COUNTED, *hazards)
    }


def _backward(moves: _Moves, gains: Sequence[float], at_the_end: float, turns: int) -> _Table:
    table = [array("d", [at_the_end] * len(moves))]
    for _ in range(turns):
        later = table[-1]
        figures = (
            gain + sum(chance * later[to] for to, chance in onward)
            for gain, onward in zip(gains, moves, strict=True)
        )
        table.append(array("d", figures))
    return table
