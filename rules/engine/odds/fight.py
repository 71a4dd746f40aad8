"""The exact outcome of a blow."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from math import prod

from rules.engine.fights import Blow, Target, strike


def blows(
    dice: tuple[int, ...], target: Target, worse: bool = False
) -> Iterator[tuple[Blow, Fraction]]:
    def at_most(roll: int) -> int:
        return prod(min(roll, sides) for sides in dice)

    for roll in range(1, max(dice) + 1):
        highest = Fraction(at_most(roll) - at_most(roll - 1), prod(dice))
        for save in range(1, 21):
            yield (
                strike(target, roll, partial(int, save)),
                highest * Fraction(2 * save - 1 if worse else 20, 400),
            )


@lru_cache(maxsize=4096)
def downs(dice: tuple[int, ...], target: Target, worse: bool = False) -> Fraction:
    """The chance that this blow puts them down. With `worse`, the higher of two dice saves."""
    return sum((chance for blow, chance in blows(dice, target, worse) if blow.downs), Fraction(0))
