"""Saves, and what a blow does. Play and the odds both resolve blows here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.engine.creatures import Attack
from rules.engine.house_rules import HouseRules

CRITICAL = "Critical"
CRITICAL_SECONDS = 3600
# After this long, a creature that lived through an encounter has its Guard back.
RESTED_SECONDS = 8 * 3600


class Outcome(StrEnum):
    GUARDED = "guarded"
    WOUNDED = "wounded"
    CRITICAL = "critical"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Target:
    guard: int
    # The first save.
    strength: int
    armor: int = 0
    # So far this round: the most that a blow has dealt, and the one die that it saves with.
    taken: int = 0
    save: int | None = None


@dataclass(frozen=True, slots=True)
class Blow:
    before: Target
    after: Target
    damage: int
    outcome: Outcome

    @property
    def wounds(self) -> bool:
        return self.damage > self.before.guard

    @property
    def downs(self) -> bool:
        return self.wounds and self.outcome in (Outcome.CRITICAL, Outcome.DEAD)

    @property
    def scars(self) -> bool:
        """It leaves Guard at exactly 0."""
        return self.damage == self.before.guard > 0


def passes(die: int, score: int) -> bool:
    return die == 1 or (die != 20 and die <= score)


def target(
    guard: int, strength: int, armor: int, struck: Sequence[int], turn: int, rules: HouseRules
) -> Target:
    """`struck` is the turn that they were last struck in, with what it dealt and its save die."""
    now = Target(guard, strength, min(armor, rules.armor_cap))
    if struck and struck[0] == turn and not rules.every_attack_counts:
        return replace(now, taken=struck[1], save=struck[2] or None)
    return now


def facing(target: Target, attack: Attack) -> Target:
    return replace(target, armor=0) if attack.ignores_armor else target


def strike(target: Target, roll: int, save_die: Callable[[], int]) -> Blow:
    """Only the highest roll of a round counts, so a later and higher one deals the difference."""
    dealt = max(0, roll - target.armor)
    damage = max(0, dealt - target.taken)
    wound = max(0, damage - target.guard)
    after = replace(
        target,
        guard=max(0, target.guard - damage),
        strength=max(0, target.strength - wound),
        taken=max(dealt, target.taken),
    )
    if wound and not after.strength:
        return Blow(target, after, damage, Outcome.DEAD)
    if wound and after.save is None:
        after = replace(after, save=save_die())
    if after.save is None:
        return Blow(target, after, damage, Outcome.GUARDED)
    saved = passes(after.save, after.strength)
    return Blow(target, after, damage, Outcome.WOUNDED if saved else Outcome.CRITICAL)


def dice_for(attack: Attack, *, impaired: bool = False, enhanced: bool = False) -> tuple[int, ...]:
    if impaired == enhanced:
        return attack.dice
    return (4,) if impaired else (12,)


def morale_stage(size: int, down: int, *, guard_left: int) -> int:
    """How many morale checks a group has come to. One roll serves for any that it has not made."""
    if size == 1:
        return int(not guard_left)
    return 2 if down * 2 >= size else min(down, 1)


def as_wounded(guard: int, strength: int, wounds: Mapping[str, int], now: int) -> tuple[int, int]:
    """A person's Guard and first save, less what they had lost when they were last met."""
    if not wounds:
        return guard, strength
    is_rested = now - wounds["since"] >= RESTED_SECONDS
    return max(0, guard - wounds["guard"] * (not is_rested)), max(1, strength - wounds["save1"])
