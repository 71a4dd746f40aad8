"""What a cell of the Friction Events table does to the rolls of its Score."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from rules.engine.crew.score import Modifier, RollKind
from rules.engine.words import count

MAX_AMOUNT = 6
MAX_SUBJECT = 80

_TERMS = {
    "unreliable": "Unreliable: each use rolls the item’s Quality, and on 1–3 it does not work.",
    "volatile": "Volatile: each use brings a side effect, which can be resisted.",
}


class EffectKind(StrEnum):
    DICE = "dice"
    POSITION = "position"
    TICKS = "ticks"
    UNRELIABLE = "unreliable"
    VOLATILE = "volatile"

    @property
    def has_amount(self) -> bool:
        return self not in _TERMS


_ROLLS = {
    EffectKind.DICE: (RollKind.ACTION, RollKind.GROUP, RollKind.FORTUNE, RollKind.ENGAGEMENT),
    EffectKind.POSITION: (RollKind.ACTION, RollKind.GROUP, RollKind.ENGAGEMENT),
}


@dataclass(frozen=True, slots=True)
class EventEffect:
    kind: EffectKind
    amount: int = 0
    # The kind of roll, clock or gear that it is about.
    subject: str = ""

    @classmethod
    def load(cls, stored: Mapping[str, Any] | None) -> "EventEffect | None":
        if not stored:
            return None
        return cls(EffectKind(stored["kind"]), stored.get("amount", 0), stored.get("subject", ""))

    def dump(self) -> dict[str, Any]:
        return asdict(self) | {"kind": self.kind.value}

    def __str__(self) -> str:
        sign = "+" if self.amount > 0 else "−"
        what = {
            EffectKind.DICE: f"{sign}{abs(self.amount)}d",
            EffectKind.POSITION: f"{sign}{abs(self.amount)} position",
            EffectKind.TICKS: sign + count(abs(self.amount), "tick"),
        }.get(self.kind, self.kind.title())
        return f"{what}: {self.subject}" if self.subject else what

    @property
    def explained(self) -> str:
        """For gear: "Volatile (sensors): each use brings…"."""
        about = f" ({self.subject})" if self.subject else ""
        return _TERMS.get(self.kind, "").replace(":", f"{about}:", 1)

    def offered_on(self, roll: RollKind, *, secret: bool) -> list[Modifier]:
        if roll not in _ROLLS.get(self.kind, ()):
            return []
        dice = self.amount if self.kind == EffectKind.DICE else 0
        told, steps = f"the Friction event, {self}", self.amount - dice
        return [Modifier("event", f"{self}?", told, dice, position=steps, secret=secret)]


def terms_in(*texts: object) -> tuple[str, ...]:
    """What the game's words mean, for those that these texts use."""
    said = " ".join(map(str, texts)).lower()
    return tuple(meaning for term, meaning in _TERMS.items() if term in said)
