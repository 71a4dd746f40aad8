"""Factions, and what a Score earns and costs with them."""

from rules.engine.words import signed

MAX_STATUS = 3
WAR = -MAX_STATUS
# From this Entropy, upkeep costs Coin and allies expect concessions.
STRAINED_AT = 3
# The Coin that is offered for a Score of each magnitude.
COIN = {"minor": 2, "noticeable": 4, "major": 6, "catastrophic": 8}

_STANDINGS = ("at war", "hostile", "interfering", "neutral", "helpful", "friendly", "allies")


def standing(status: int) -> str:
    return _STANDINGS[status + MAX_STATUS]


def moved(status: int, by: int) -> int:
    return max(WAR, min(MAX_STATUS, status + by))


def rep(crew_tier: int, target_tier: int | None, *, secret: bool) -> int:
    return 0 if secret else max(0, 2 + (0 if target_tier is None else target_tier - crew_tier))


def shown(status: int) -> str:
    return signed(status) if status else "0"
