"""The quickest routes between places, in game time."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple


class Way(NamedTuple):
    """An exit, in one direction."""

    exit_id: int
    origin: int
    target: int
    seconds: int


class Routes:
    """From every place to the nearest of some goals. Of equal times, the fewest exits wins."""

    def __init__(self, ways: Iterable[Way], goals: Iterable[int]) -> None:
        leading_to = defaultdict(list)
        for way in ways:
            leading_to[way.target].append(way)
        self.seconds: dict[int, int] = {}
        self._onward: dict[int, Way | None] = {}
        frontier: list[tuple[int, int, int, Way | None]] = [(0, 0, goal, None) for goal in goals]
        heapq.heapify(frontier)
        while frontier:
            seconds, hops, place, onward = heapq.heappop(frontier)
            if place in self.seconds:
                continue
            self.seconds[place], self._onward[place] = seconds, onward
            for way in leading_to[place]:
                if way.origin not in self.seconds:
                    heapq.heappush(frontier, (seconds + way.seconds, hops + 1, way.origin, way))

    def start_at(self, place: int) -> list[Way] | None:
        """None if no route leads from there."""
        if place not in self.seconds:
            return None
        route = []
        while way := self._onward[place]:
            route.append(way)
            place = way.target
        return route
