"""The crew's Friction and Entropy, as rows of boxes."""

from dataclasses import dataclass

from rules.engine.crew import cycle as engine
from rules.engine.crew.cycle import Crew, CrewRules, Phase
from rules.engine.words import count

MAX_BOXES = 30


@dataclass(frozen=True, slots=True)
class Tracks:
    tier: int
    friction: int
    entropy: int
    remainder: int
    # What would harden into Entropy if Downtime ended now.
    overflow: int
    strained: bool
    collapsing: bool
    collapse_at: int
    effect: str
    # Each box is "left", "held", "over", "coming" or "".
    friction_boxes: tuple[str, ...]
    entropy_boxes: tuple[str, ...]


def tracks(crew: Crew, rules: CrewRules, effect: str) -> Tracks:
    overflow = engine.overflow(crew) if crew.phase == Phase.DOWNTIME else 0
    fresh = crew.friction - crew.remainder
    held = min(fresh, crew.tier)
    friction = ["left"] * crew.remainder + ["held"] * held + ["over"] * (fresh - held)
    return Tracks(
        tier=crew.tier,
        friction=crew.friction,
        entropy=crew.entropy,
        remainder=crew.remainder,
        overflow=overflow,
        strained=crew.friction > rules.strain_above,
        collapsing=engine.is_collapsing(crew, rules),
        collapse_at=rules.collapse_at,
        effect=effect,
        friction_boxes=_padded(friction, 10),
        entropy_boxes=_padded(["over"] * crew.entropy + ["coming"] * overflow, rules.collapse_at),
    )


def _padded(boxes: list[str], length: int) -> tuple[str, ...]:
    return tuple(boxes + [""] * (length - len(boxes)))[:MAX_BOXES]


def allowance(left: int) -> str:
    return f"{count(left, 'action')} left" if left >= 0 else f"{-left} past the allowance"
