"""A site's map, as lines and shapes. A player's is built only from where the party has been."""

import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.presenters.world.atlas import Atlas, End, Node
from rules.engine.world import compass

# During play, a larger site shows only so many of the places nearest to the party.
MOST_SHOWN_WHOLE, NEAREST = 40, 20
_RADIUS, _STUB, _MARGIN = 3, 5, 3
_LEAST_WIDTH, _LEAST_HEIGHT = 60, 30

_UNPINNED = [-1, -1]

_Point = tuple[float, float]


class Room(NamedTuple):
    # A player's map has neither the id nor the key.
    id: int
    key: str
    name: str
    x: int
    y: int
    # Its outline, around that point.
    outline: str
    # "here", "seen" or "unvisited".
    state: str
    safe: bool
    has_things: bool


@dataclass(frozen=True, slots=True)
class Map:
    box: str
    rooms: tuple[Room, ...]
    # For each kind of line, all of them as one path: "known", "unknown", "shut" and "secret".
    lines: tuple[tuple[str, str], ...]
    # A GM's own picture, over which the rooms' points are in thousandths.
    picture: str = ""


def draw(
    atlas: Atlas,
    site_id: int,
    seen: Collection[int],
    here: Sequence[int],
    things: Collection[int | None],
    *,
    secrets: bool,
    whole: bool = False,
) -> Map:
    """`things` are the places where something has been left."""
    nodes = _shown(atlas, site_id, seen, here, secrets=secrets, whole=whole)
    if secrets and (picture := atlas.sites[site_id].picture):
        pins = (
            Room(n.id, n.key, n.name, x, y, "", _state(n, seen, here), n.safe, n.id in things)
            for n in nodes
            for x, y in [n.pin or _UNPINNED]
        )
        return Map("", tuple(pins), (), picture)
    # A player's map has its own origin, which tells nothing of the rest of the site.
    left, top = (0, 0) if secrets or not nodes else (nodes[0].x, nodes[0].y)
    lines, points = defaultdict(list), list[_Point]()
    for kind, corners in _lines(atlas, nodes, seen, secrets=secrets):
        points += (moved := [(x - left, y - top) for x, y in corners])
        lines[kind].append("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in moved).replace(".0", ""))
    rooms = []
    for node in nodes:
        x, y, (across, down) = node.x - left, node.y - top, _half_size(node)
        state, named = _state(node, seen, here), (node.id, node.key) if secrets else (0, "")
        rooms.append(
            Room(*named, node.name, x, y, _outline(node), state, node.safe, node.id in things)
        )
        points += [(x - across, y - down), (x + across, y + down)]
    return Map(_box(points), tuple(rooms), tuple((kind, "".join(lines[kind])) for kind in lines))


def _state(node: Node, seen: Collection[int], here: Sequence[int]) -> str:
    return "here" if node.id in here else "seen" if node.id in seen else "unvisited"


def _shown(
    atlas: Atlas,
    site_id: int,
    seen: Collection[int],
    here: Sequence[int],
    *,
    secrets: bool,
    whole: bool,
) -> list[Node]:
    every = atlas.by_site[site_id]
    if not secrets:
        every = [each for each in every if each.id in seen or each.id in here]
    if whole or len(every) <= MOST_SHOWN_WHOLE:
        return every
    found, queue = dict.fromkeys(here), deque(here)
    while queue and len(found) < NEAREST:
        for end in atlas.ends[queue.popleft()]:
            is_known = secrets or (end.there in seen and not end.is_hidden)
            if end.there and is_known and end.there not in found:
                found[end.there] = None
                queue.append(end.there)
    return [atlas.places[pk] for pk in found if atlas.places[pk].site_id == site_id]


def _lines(
    atlas: Atlas, nodes: list[Node], seen: Collection[int], *, secrets: bool
) -> Iterator[tuple[str, list[_Point]]]:
    shown, drawn = {node.id: node for node in nodes}, set[int]()
    for node in nodes:
        for n, end in enumerate(
            each for each in atlas.ends[node.id] if secrets or not each.is_hidden
        ):
            if end.id in drawn:
                continue
            drawn.add(end.id)
            kind = "known" if end.here in seen and end.there in seen else "unknown"
            kind = "secret" if end.is_hidden else "shut" if end.is_shut else kind
            if far := shown.get(end.there or 0):
                yield kind, _corridor(node, end, far)
            else:
                yield kind, _stub(node, _toward(atlas, node, end, n))


def _corridor(node: Node, end: End, far: Node) -> list[_Point]:
    corners: list[_Point] = [(x, y) for x, y in end.path]
    if not corners:
        return [(node.x, node.y), (far.x, far.y)]
    return [_inside(node, corners[0]), *corners, _inside(far, corners[-1])]


def _inside(node: Node, point: _Point) -> _Point:
    """The nearest point that is within its walls."""
    (x, y), (across, down) = point, (each - 1 for each in _half_size(node))
    return min(max(x, node.x - across), node.x + across), min(max(y, node.y - down), node.y + down)


def _toward(atlas: Atlas, node: Node, end: End, number: int) -> _Point:
    if end.path:
        return end.path[0][0], end.path[0][1]
    far = atlas.places.get(end.there or 0)
    if far and far.site_id == node.site_id:
        # Only roughly, so that it does not point the way to a place that is not known.
        angle = round(math.atan2(far.y - node.y, far.x - node.x) * 4 / math.pi) * math.pi / 4
    elif named := compass.named_in(end.label):
        angle = math.atan2(*compass.STEPS[named][::-1])
    else:
        angle = math.pi * (3 + 2 * number) / 4
    return node.x + 100 * math.cos(angle), node.y + 100 * math.sin(angle)


def _stub(node: Node, toward: _Point) -> list[_Point]:
    x, y = _inside(node, toward) if node.shape else (node.x, node.y)
    angle, length = math.atan2(toward[1] - y, toward[0] - x), _STUB + (not node.shape) * 2
    return [(x, y), (x + length * math.cos(angle), y + length * math.sin(angle))]


def _half_size(node: Node) -> _Point:
    return (node.shape[0] / 2, node.shape[1] / 2) if node.shape else (_RADIUS, _RADIUS)


def _outline(node: Node) -> str:
    x, y = _half_size(node)
    if node.shape and not node.shape[2]:
        return f"M{-x:g} {-y:g}H{x:g}V{y:g}H{-x:g}Z"
    return f"M{-x:g} 0A{x:g} {y:g} 0 0 0 {x:g} 0A{x:g} {y:g} 0 0 0 {-x:g} 0Z"


def _box(points: list[_Point]) -> str:
    xs, ys = zip(*points or [(0, 0)], strict=True)
    width = max(_LEAST_WIDTH, max(xs) - min(xs) + 2 * _MARGIN)
    height = max(_LEAST_HEIGHT, max(ys) - min(ys) + 2 * _MARGIN)
    left, top = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2
    return " ".join(f"{each:.0f}" for each in (left, top, width, height))
