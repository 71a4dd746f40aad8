"""What the party fights, and the dice that attacks are made with."""

import re
from dataclasses import dataclass

from rules.engine.errors import Refusal
from rules.engine.words import excerpt

MAX_ATTACK_DICE = 6
MAX_ATTACK_SIDES = 100
MAX_ATTACKS = 12
MAX_ARMOR = 99


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    # Each die's sides. All are rolled and the highest counts: (8, 8) is d8+d8.
    dice: tuple[int, ...]
    blast: bool = False
    ignores_armor: bool = False

    def __str__(self) -> str:
        """As a stat line has it: "brine (d8, blast)"."""
        return f"{self.name} ({self.traits})"

    @property
    def traits(self) -> str:
        traits = [show_damage(self.dice)]
        if self.blast:
            traits.append("blast")
        if self.ignores_armor:
            traits.append("ignores armor")
        return ", ".join(traits)


@dataclass(frozen=True, slots=True)
class Creature:
    name: str
    guard: int = 0
    armor: int = 0
    saves: tuple[int, int, int] = (10, 10, 10)
    attacks: tuple[Attack, ...] = ()
    notes: str = ""


def read_damage(text: str) -> tuple[int, ...]:
    """`d8`, `1D8`, `8` or `d8 + d8`. `2d8` would be a sum, which attacks never are."""
    parts = [
        re.fullmatch(r"(?:1?d)?([0-9]{1,3})", each.strip().lower()) for each in text.split("+")
    ]
    sides = tuple(int(part[1]) for part in parts if part and (len(parts) == 1 or "d" in part[0]))
    if len(sides) < len(parts):
        raise Refusal(
            f"“{excerpt(text)}” is not a damage die. Write d8, or d8+d8 for the higher of two."
        )
    if len(sides) > MAX_ATTACK_DICE or not all(1 <= each <= MAX_ATTACK_SIDES for each in sides):
        raise Refusal(f"An attack has up to {MAX_ATTACK_DICE} dice of {MAX_ATTACK_SIDES} sides.")
    return sides


def show_damage(dice: tuple[int, ...]) -> str:
    return "+".join(f"d{sides}" for sides in dice)
