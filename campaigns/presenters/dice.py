"""Rolled dice, grouped by what they mean."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.engine import action_roll, pool
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
from rules.engine.words import count


class Group(NamedTuple):
    faces: tuple[int, ...]
    label: str
    # How the dice are drawn: "match", "calm", "held" or "idle".
    style: str


def pool_groups(faces: Sequence[int], rules: HouseRules) -> tuple[Group, ...]:
    matches, showing = pool.read(faces, rules), Counter(faces)
    groups = [
        Group(
            (face.value,) * showing.pop(face),
            match_label(face, extras),
            "calm" if face is Face.RESPITE else "match",
        )
        for face, extras in matches.items()
    ]
    ones = showing.pop(1, 0) if rules.is_jewelsea else 0
    held = [face for face in sorted(showing) if showing[face] > 1]
    groups += [Group((face,) * showing.pop(face), "held off", "held") for face in held]
    if ones:
        groups.append(Group((1,) * ones, "triples only", "calm"))
    if showing:
        groups.append(Group(tuple(sorted(showing.elements())), "no match", "idle"))
    return tuple(groups)


def match_label(face: Face, extras: int) -> str:
    name = face.name.title()
    if not extras:
        return name
    if face in (Face.SPOOR, Face.ENCOUNTER):
        return f"{name}, {count(extras, 'extra')}"
    return f"{name}, {'twice' if extras == 1 else f'{extras + 1} times'}"


def action_groups(size: int, faces: Sequence[int]) -> tuple[Group, ...]:
    """The dice that are read, then the rest."""
    if not faces:
        return ()
    reading = action_roll.read(size, faces)
    read = (reading.die,) * (faces.count(6) if reading.critical else 1)
    rest = tuple(sorted((Counter(faces) - Counter(read)).elements(), reverse=True))
    groups = [Group(read, "critical" if reading.critical else "", "match"), Group(rest, "", "idle")]
    return tuple(group for group in groups if group.faces)
