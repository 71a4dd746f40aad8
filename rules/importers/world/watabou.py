"""The JSON of Watabou's One Page Dungeon: rectangles, the doors between them, and notes."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any, NamedTuple

from rules.engine.errors import Refusal
from rules.engine.world import compass
from rules.importers import json_file
from rules.importers.world import draft
from rules.importers.world.draft import (
    MAX_BENDS,
    MAX_EXITS,
    MAX_PLACES,
    TOO_MANY_PLACES,
    ExitDraft,
    PlaceDraft,
    SiteDraft,
)
from rules.importers.world.headings import KEY

_ENTRANCE, _SECRET, _STAIRS_OFF = 3, 6, 8
_SHUT = {4, 5}
_DOORS = {
    0: "passage",
    1: "door",
    2: "narrow opening",
    _ENTRANCE: "entrance",
    4: "barred gate",
    5: "double door",
    _SECRET: "door",
    7: "heavy door",
    _STAIRS_OFF: "stairs",
    9: "steps",
}
_MOST_SQUARES, _FARTHEST, _MOST_CORRIDORS_WALKED = 500_000, 5000, 200_000
_Cell = tuple[int, int]


class _Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int
    is_round: bool


class _Door(NamedTuple):
    """In one direction. With nothing `beyond`, it leaves the map."""

    cell: _Cell
    step: _Cell
    kind: int
    beyond: _Rect | None


def read(text: str) -> SiteDraft:
    found = json_file.documents(text)
    if len(found) != 1 or not isinstance(data := found[0], dict) or "rects" not in data:
        raise Refusal("This JSON is not from One Page Dungeon: it has no “rects”.")
    site = SiteDraft(" ".join(json_file.text_of(data.get("title")).split()))
    site.notes = json_file.text_of(data.get("story"))
    floor, doors = _plan(data)
    notes = _notes(data, floor, site)
    rects = dict.fromkeys(floor.values())
    rooms = [each for each in rects if each in notes or min(each.w, each.h) > 1]
    if not rooms:
        raise Refusal("This dungeon has no rooms.")
    if len(rooms) > MAX_PLACES:
        raise Refusal(TOO_MANY_PLACES)
    places = _places(rooms, notes)
    site.exits = _exits(places, doors)
    entrance = next((way.origin for way in site.exits if way.target is None), None)
    order = sorted(places.values(), key=lambda each: (len(each.key), each.key))
    site.places = sorted(order, key=lambda each: each.key != entrance)
    return site


def _numbers(record: Any, what: str, names: str) -> list[int]:
    values = [record.get(name) if isinstance(record, dict) else None for name in names.split()]
    whole = [json_file.whole_number(each // 1 if type(each) is float else each) for each in values]
    fine = [each for each in whole if each is not None and abs(each) <= _FARTHEST]
    if len(fine) == len(values):
        return fine
    raise Refusal(f"{what} needs {names.replace(' ', ', ')}, each a number within ±{_FARTHEST:,}.")


def _plan(data: dict[str, Any]) -> tuple[dict[_Cell, _Rect], dict[_Rect, list[_Door]]]:
    """The rectangle that each square is in, and the doors out of each rectangle."""
    written = [
        (
            _numbers(each, f"Door {n}", "x y type"),
            _numbers(each.get("dir"), f"Door {n}’s dir", "x y"),
        )
        for n, each in enumerate(json_file.list_of(data.get("doors")), 1)
    ]
    thresholds = {(x, y) for (x, y, _), _ in written}
    floor: dict[_Cell, _Rect] = {}
    squares = 0
    for n, each in enumerate(json_file.list_of(data["rects"]), 1):
        x, y, w, h = _numbers(each, f"Rect {n}", "x y w h")
        if min(w, h) < 1 or (squares := squares + w * h) > _MOST_SQUARES:
            raise Refusal(
                f"Rect {n} is empty, or makes more than {_MOST_SQUARES:,} squares in all."
            )
        if w * h > 1 or (x, y) not in thresholds:
            rect = _Rect(x, y, w, h, bool(each.get("rotunda")))
            floor |= {(x + i, y + j): rect for i in range(w) for j in range(h)}
    doors: dict[_Rect, list[_Door]] = defaultdict(list)
    for (x, y, kind), (dx, dy) in written:
        before, after = floor.get((x - dx, y - dy)), floor.get((x + dx, y + dy))
        if before and after and kind in (_ENTRANCE, _STAIRS_OFF):
            before, after = (None, after) if kind == _ENTRANCE else (before, None)
        if before:
            doors[before].append(_Door((x, y), (dx, dy), kind, after))
        if after:
            doors[after].append(_Door((x, y), (-dx, -dy), kind, before))
    return floor, doors


def _notes(
    data: dict[str, Any], floor: dict[_Cell, _Rect], site: SiteDraft
) -> dict[_Rect, list[tuple[str, str]]]:
    notes = defaultdict(list)
    for n, note in enumerate(json_file.list_of(data.get("notes")), 1):
        x, y = _numbers(isinstance(note, dict) and note.get("pos"), f"Note {n}’s pos", "x y")
        key, text = json_file.text_of(note.get("ref")), json_file.text_of(note.get("text"))
        if rect := floor.get((x, y)):
            notes[rect].append((key, text))
        else:
            site.notes = f"{site.notes}\n\n{text}".strip()
            site.warnings.append(f"Note {n} lies in no room. It is kept with the site’s notes.")
    return notes


def _places(
    rooms: list[_Rect], notes: dict[_Rect, list[tuple[str, str]]]
) -> dict[_Rect, PlaceDraft]:
    keyed = {written[0][0]: rect for rect, written in notes.items()}
    keys = {rect: key for key, rect in keyed.items() if re.fullmatch(KEY, key[:13])}
    free = (str(n) for n in count(1) if str(n) not in keyed)
    return {
        rect: PlaceDraft(
            keys.get(rect) or next(free),
            _name(rect),
            gm="\n\n".join(text for _, text in notes.get(rect, ())),
            point=(2 * rect.x + rect.w, 2 * rect.y + rect.h),
            shape=[min(9999, 2 * rect.w), min(9999, 2 * rect.h), int(rect.is_round)],
        )
        for rect in rooms
    }


def _name(rect: _Rect) -> str:
    if rect.is_round:
        return draft.ROUND_ROOM
    if min(rect.w, rect.h) == 1:
        return draft.CORRIDOR
    area = rect.w * rect.h
    return draft.SMALL_ROOM if area < 12 else draft.ROOM if area < 25 else draft.HALL


def _exits(places: dict[_Rect, PlaceDraft], doors: dict[_Rect, list[_Door]]) -> list[ExitDraft]:
    walks = {rect: list(_walks(rect, places, doors)) for rect in places}
    order, exits = {rect: n for n, rect in enumerate(places)}, []
    for rect, found in walks.items():
        for walk in found:
            if (end := walk[-1].beyond) and order[end] <= order[rect]:
                continue
            kinds = {door.kind for door in walk}
            way = ExitDraft(places[rect].key, end and places[end].key, _label(walk, found))
            way.secret, way.shut = _SECRET in kinds, bool(kinds & _SHUT)
            way.path = _corners(walk)[:MAX_BENDS]
            if end:
                back = _reversed(walk, rect)
                way.back_label = _label(
                    back, [back, *(w for w in walks[end] if w[-1].beyond != rect)]
                )
            exits.append(way)
    return sorted(exits, key=lambda way: way.target is not None or "entrance" not in way.label)


def _walks(
    start: _Rect, places: dict[_Rect, PlaceDraft], doors: dict[_Rect, list[_Door]]
) -> Iterator[list[_Door]]:
    """Through the corridors, to each next place. A way with no secret door is preferred."""
    queue, seen = deque(sorted(([door] for door in doors[start]), key=_is_secret)), {start}
    budget = min(MAX_EXITS, _MOST_CORRIDORS_WALKED // len(places))
    while queue:
        walk = queue.popleft()
        if (end := walk[-1].beyond) in seen:
            continue
        if len(seen) > budget:
            raise Refusal("This dungeon has too many corridors between its rooms.")
        seen.update([end] if end else [])
        if end is None or end in places:
            yield walk
            continue
        for longer in ([*walk, door] for door in doors[end]):
            (queue.append if _is_secret(longer) else queue.appendleft)(longer)


def _is_secret(walk: list[_Door]) -> bool:
    return any(door.kind == _SECRET for door in walk)


def _reversed(walk: list[_Door], start: _Rect) -> list[_Door]:
    return [_Door(d.cell, (-d.step[0], -d.step[1]), d.kind, start) for d in reversed(walk)]


def _label(walk: list[_Door], every: list[list[_Door]]) -> str:
    """A corridor that forks names its turns. A secret fork must not show in the others' labels."""
    first = walk[0]
    label = f"{compass.NAMES.get(first.step, '')} {_DOORS.get(first.kind, 'door')}".strip()
    forks = Counter(each[0].cell for each in every if not _is_secret(each) or each is walk)
    if forks[first.cell] < 2:
        return label
    turns = [compass.NAMES.get(b.step, "") for a, b in pairwise(walk) if a.step != b.step]
    return f"{label}, then {' and '.join(turns) or 'straight on'}"


def _corners(walk: list[_Door]) -> list[list[int]]:
    """The middle of each door, and of each bend between two."""
    cells = [walk[0].cell]
    for one, other in pairwise(walk):
        if one.step != other.step:
            (x, y), (far_x, far_y) = one.cell, other.cell
            cells.append((far_x, y) if one.step[0] else (x, far_y))
        cells.append(other.cell)
    return [[2 * x + 1, 2 * y + 1] for x, y in cells]
