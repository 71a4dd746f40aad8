"""The procedures that a campaign can play by. Nothing outside asks which one it has."""

from collections.abc import Iterator

from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Draft
from rules.engine.procedures.base import THROW, Dial, Group, Memory, Procedure
from rules.engine.procedures.classic import Classic
from rules.engine.procedures.overloaded import Overloaded
from rules.engine.procedures.pool import Pool
from rules.engine.procedures.underclock import Underclock

__all__ = ["THROW", "Dial", "Group", "Memory", "Pool", "Procedure"]

RIVALS = tuple(kind(HouseRules(kind.key)) for kind in (Classic, Overloaded, Underclock))
# Each at its start, and with no house rules.
BY_KEY: dict[str, Procedure] = {
    each.key: each for each in (*(Pool(HouseRules(draft)) for draft in Draft), *RIVALS)
}
DIALS = {dial.name: dial for each in BY_KEY.values() for dial in each.dials}
# The house rules that only some procedures read, and those of them that change the odds.
HOUSE_RULES = tuple(dict.fromkeys(name for each in BY_KEY.values() for name in each.house_rules))
ODDS_RULES = tuple(dict.fromkeys(name for each in BY_KEY.values() for name in each.odds_rules))


def of(rules: HouseRules, memory: Memory | None = None, base: int = 0) -> Procedure:
    """The procedure that the rules name, as `memory` has it, or else at its start."""
    kind, kept = BY_KEY[rules.draft], memory or {}
    dials = {dial.name: kept[dial.name] for dial in kind.dials if dial.name in kept}
    return type(kind)(rules, base if kind.has_base or rules.pool else 0, **dials)


def pool_of(rules: HouseRules, size: int | None = None, base: int = 0) -> Pool:
    """For what only a pool can answer, such as the odds of so many dice."""
    procedure = of(rules, {"pool": size}, base)
    if not isinstance(procedure, Pool):
        raise Refusal(f"{procedure.label} has no pool.")
    return procedure


def unread(rules: HouseRules) -> Iterator[str]:
    """The house rules that belong to other procedures."""
    return (name for name in HOUSE_RULES if name not in of(rules).house_rules)


def slept(memory: Memory) -> Memory:
    """After a night's rest. It counts for a procedure that has been switched away from, too."""
    rested = (of(HouseRules(key), memory).sleep().memory for key in BY_KEY)
    return {name: value for each in rested for name, value in each.items() if name in memory}


def choices() -> list[tuple[str, str]]:
    return [(str(key), each.long_label) for key, each in BY_KEY.items()]


def unexhausted(memory: Memory) -> Memory:
    """Any breather ends the overloaded die's exhaustion, under whichever check it is taken."""
    return {"exhausted": 0} if memory.get("exhausted") else {}
