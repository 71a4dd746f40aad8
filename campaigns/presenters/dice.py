"""Rolled dice, grouped by what they mean."""

from collections import Counter
from collections.abc import Sequence

from rules.engine.crew import action_roll
from rules.engine.procedures import Group

__all__ = ["Group", "action_groups"]


def action_groups(size: int, faces: Sequence[int]) -> tuple[Group, ...]:
    """The dice that are read, then the rest."""
    if not faces:
        return ()
    reading = action_roll.read(size, faces)
    read = (reading.die,) * (faces.count(6) if reading.critical else 1)
    rest = tuple(sorted((Counter(faces) - Counter(read)).elements(), reverse=True))
    groups = [Group(read, "critical" if reading.critical else "", "match"), Group(rest, "", "idle")]
    return tuple(group for group in groups if group.faces)
