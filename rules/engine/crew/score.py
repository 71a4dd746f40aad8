"""The rolls of a Score: what is at stake, what bears on the dice, and how they come out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from rules.engine.crew import action_roll
from rules.engine.crew.action_roll import Reading
from rules.engine.errors import Refusal
from rules.engine.events import Who
from rules.engine.words import listed

_Scale = TypeVar("_Scale", bound=StrEnum)

PRESETS = {
    "Icarus Burning": "Hack Helm Mark Study Lunar Micro Rig Terran Command Consort Judge Sway",
    "Blades in the Dark": (
        "Hunt Study Survey Tinker Finesse Prowl Skirmish Wreck Attune Command Consort Sway"
    ),
}


def _moved(place: _Scale, steps: int) -> _Scale:
    scale = list(type(place))
    return scale[max(0, min(len(scale) - 1, scale.index(place) + steps))]


class RollKind(StrEnum):
    ACTION = "action"
    GROUP = "group"
    RESIST = "resist"
    FORTUNE = "fortune"
    ENGAGEMENT = "engagement"
    # Of something Unreliable.
    USE = "use"


class Position(StrEnum):
    CONTROLLED = "controlled"
    RISKY = "risky"
    DESPERATE = "desperate"

    @property
    def severity(self) -> int:
        """The level of harm, or the ticks, that a consequence is offered at."""
        return list(Position).index(self) + 1

    def improved(self, steps: int) -> "Position":
        return _moved(self, -steps)


class Effect(StrEnum):
    """The two ends are reached only by a step from limited or from great."""

    NO = "no"
    LIMITED = "limited"
    STANDARD = "standard"
    GREAT = "great"
    EXTREME = "extreme"

    @property
    def ticks(self) -> int:
        return (0, 1, 2, 3, 5)[list(Effect).index(self)]

    def raised(self, steps: int) -> "Effect":
        return _moved(self, steps)


STATED_EFFECTS = (Effect.LIMITED, Effect.STANDARD, Effect.GREAT)


class Outcome(StrEnum):
    FAILURE = "failure"
    PARTIAL = "partial"
    SUCCESS = "success"
    CRITICAL = "critical"

    @classmethod
    def of(cls, reading: Reading) -> "Outcome":
        return cls.CRITICAL if reading.critical else list(cls)[(0, 0, 0, 1, 1, 2)[reading.die - 1]]

    @property
    def opening(self) -> Position:
        """Where an engagement roll leaves the crew."""
        return Position.DESPERATE.improved(list(Outcome).index(self))


def outcome(pool: int, faces: Sequence[int]) -> Outcome:
    return Outcome.of(action_roll.read(pool, faces))


def is_withdrawal(position: str, result: Outcome) -> bool:
    """A controlled 1–3 has no consequence: they withdraw, or try again as risky."""
    return position == Position.CONTROLLED and result is Outcome.FAILURE


def best(outcomes: Iterable[Outcome]) -> Outcome:
    return max(outcomes, key=list(Outcome).index)


@dataclass(frozen=True, slots=True)
class Modifier:
    """Something that can be counted on a roll. `label` offers it, and `told` says that it was."""

    key: str
    label: str
    told: str
    dice: int = 0
    effect: int = 0
    position: int = 0
    stress: int = 0
    # Who pays the stress, and whose dice it changes: with no one named, everyone's.
    payer: int | None = None
    roller: int | None = None
    secret: bool = False

    @property
    def is_penalty(self) -> bool:
        return min(self.dice, self.effect, self.position) < 0


def assist(helper: Who, roller: Who) -> Modifier:
    told = f"{helper.name} assists: 1 stress"
    return Modifier("assist", helper.name, told, 1, stress=1, payer=helper.id, roller=roller.id)


def push(who: Who, *, for_effect: bool = False, named: bool = False) -> Modifier:
    key, gain = ("effect", "effect") if for_effect else ("die", "+1d")
    return Modifier(
        f"push-{key}-{who.id}",
        f"{who.name}: push {gain}" if named else f"Push {gain}",
        f"{who.name} pushes for {gain}: 2 stress",
        dice=int(not for_effect),
        effect=int(for_effect),
        stress=2,
        payer=who.id,
        roller=who.id,
    )


def push_to_act(who: Who) -> Modifier:
    """With level 3 harm, and nobody's help."""
    label, told = f"{who.name}: push to act", f"{who.name} pushes to act at all: 2 stress"
    return Modifier(f"push-act-{who.id}", label, told, stress=2, payer=who.id, roller=who.id)


def bargain(who: Who) -> Modifier:
    return Modifier("bargain", "Bargain +1d", "a devil’s bargain", 1, roller=who.id)


def penalties(who: Who, harm: Sequence[tuple[int, str]]) -> list[Modifier]:
    """One for each level that has any, however many of its boxes are filled."""
    return [
        Modifier(
            f"harm-{level}-{who.id}", f"{names}: {cost}?", f"{names}: {cost}", *by, roller=who.id
        )
        for level, cost, by in ((2, "−1d", (-1, 0)), (1, "less effect", (0, -1)))
        if (names := listed(text for each, text in harm if each == level))
    ]


def check(modifiers: Sequence[Modifier]) -> None:
    keys = [each.key for each in modifiers]
    if keys.count("assist") > 1:
        raise Refusal("Only one teammate can assist.")
    if any(each.key == "bargain" and f"push-die-{each.roller}" in keys for each in modifiers):
        raise Refusal("Take a devil’s bargain or push for a die, but not both.")


def pool(rating: int, modifiers: Iterable[Modifier], roller: int | None = None) -> int:
    return rating + sum(each.dice for each in modifiers if each.roller in (None, roller))


def effect_of(
    stated: Effect, modifiers: Iterable[Modifier], result: Outcome | None = None
) -> Effect:
    steps = sum(each.effect for each in modifiers)
    return stated.raised(steps).raised(int(result is Outcome.CRITICAL))


def position_of(stated: Position, modifiers: Iterable[Modifier]) -> Position:
    return stated.improved(sum(each.position for each in modifiers))
