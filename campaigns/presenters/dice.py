"""Rolled dice, grouped by what they mean."""

from collections import Counter
from collections.abc import Sequence

from campaigns.models import ScoreRoll
from rules.engine.crew import action_roll, score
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


def score_groups(roll: ScoreRoll) -> tuple[Group, ...]:
    """In a group action each hand is a group, and those that count are marked."""
    if len(roll.hands) == 1:
        return action_groups(roll.hands[0]["pool"], roll.hands[0]["faces"])
    return tuple(
        Group(
            tuple(sorted(hand["faces"], reverse=hand["pool"] > 0)),
            hand["name"],
            "match" if score.outcome(hand["pool"], hand["faces"]) is roll.outcome else "idle",
        )
        for hand in roll.hands
    )
