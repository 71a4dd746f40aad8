"""Laying places out on a grid from their exits, following the compass words in the labels."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import TypeVar

from rules.engine.world import compass

# Between neighbors, in map units. A square of a dungeon's floor is 2 units wide.
SPACING = 12

Point = tuple[int, int]
_Key = TypeVar("_Key", bound=Hashable)
# Places that no exit joins go in rows of this many.
_ROW = 6
_AROUND = ((1, 0), (0, 1), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


def lay_out(
    places: Sequence[_Key], exits: Iterable[tuple[_Key, _Key, str]], fixed: Mapping[_Key, Point]
) -> dict[_Key, Point]:
    """A point for each of `places`. The `fixed` stay. An exit is its two ends and its label."""
    ways = _ways(exits)
    cells = {key: (round(x / SPACING), round(y / SPACING)) for key, (x, y) in fixed.items()}
    taken = set(cells.values())

    def spread(start: Iterable[_Key]) -> None:
        queue = deque(start)
        while queue:
            here = queue.popleft()
            for there, step in ways[here]:
                if there not in cells:
                    cells[there] = next(c for c in _near(cells[here], step) if c not in taken)
                    taken.add(cells[there])
                    queue.append(there)

    spread(fixed)
    alone = [key for key in places if key not in cells and not ways[key]]
    for key in places:
        if key not in cells and ways[key]:
            cells[key] = (max((x for x, _ in taken), default=-2) + 2, 0)
            taken.add(cells[key])
            spread([key])
    left = min((x for x, _ in taken), default=0)
    top = max((y for _, y in taken), default=-1) + 1
    cells |= {key: (left + n % _ROW, top + n // _ROW) for n, key in enumerate(alone)}
    return {key: (x * SPACING, y * SPACING) for key, (x, y) in cells.items()} | dict(fixed)


def is_on_grid(point: Point) -> bool:
    """As `lay_out` leaves a place, and a hand that drags it hardly ever does."""
    return not (point[0] % SPACING or point[1] % SPACING)


def joined_to(start: _Key, exits: Iterable[tuple[_Key, _Key]]) -> set[_Key]:
    """The places that exits join to `start`, in either direction and however far."""
    ways, found, queue = _ways((one, other, "") for one, other in exits), {start}, [start]
    while queue:
        new = {there for there, _ in ways[queue.pop()]} - found
        found |= new
        queue += new
    return found


def _ways(exits: Iterable[tuple[_Key, _Key, str]]) -> dict[_Key, list[tuple[_Key, Point | None]]]:
    """From each place, with those that name a direction first."""
    ways: dict[_Key, list[tuple[_Key, Point | None]]] = defaultdict(list)
    for origin, target, label in exits:
        step = compass.STEPS.get(compass.named_in(label))
        ways[origin].append((target, step))
        ways[target].append((origin, step and (-step[0], -step[1])))
    for each in ways.values():
        each.sort(key=lambda way: way[1] is None)
    return ways


def _near(cell: Point, step: Point | None) -> Iterator[Point]:
    """The cells to try, the best first."""
    x, y = cell
    if step:
        dx, dy = step
        yield from ((x + dx, y + dy), (x + dx + dy, y + dy + dx), (x + dx - dy, y + dy - dx))
    for far in count(1):
        yield from ((x + dx * far, y + dy * far) for dx, dy in ([step] if step else _AROUND))
