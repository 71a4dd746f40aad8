"""Base friction: the dice that the pool starts from, and why."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.engine.party.sheet import Load
from rules.engine.pool import DRAFTS, Draft, PoolRules


@dataclass(frozen=True, slots=True)
class Base:
    dice: int
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Friction:
    """What base friction is made of, here and now."""

    rules: PoolRules = DRAFTS[Draft.JEWELSEA]
    # The switches that are on and the environment, each with its dice.
    others: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, rules: PoolRules, switched_on: Collection[str], environment: str) -> "Friction":
        on = [(name, dice) for name, dice in rules.switches if name in switched_on]
        here = (
            dice for name, dice in rules.environments if name.casefold() == environment.casefold()
        )
        return cls(rules, (*on, *((environment, dice) for dice in here)))

    def dice(self, holds: Sequence[object]) -> int:
        """`holds` says of each of the load's three reasons whether it does."""
        own = sum(dice for dice, held in zip(self.rules.load_dice, holds, strict=True) if held)
        return min(own + sum(dice for _, dice in self.others), self.rules.most_base)

    def base(self, load: Load) -> Base:
        parts = [(why, n) for why, n in zip(load, self.rules.load_dice, strict=True) if why and n]
        if load[1] and all(self.rules.load_dice[:2]):
            parts[1] = "that is more than half of the party", parts[1][1]
        reasons = (why if n == 1 else f"{why} (+{n})" for why, n in (*parts, *self.others))
        return Base(self.dice(load), tuple(reasons))
