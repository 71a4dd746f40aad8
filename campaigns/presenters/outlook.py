"""What the next roll of the pool holds, and what the party's load costs."""

from dataclasses import dataclass
from fractions import Fraction

from rules.engine import odds, pool
from rules.engine.house_rules import HouseRules
from rules.engine.party import Party
from rules.engine.sheet import heavy_loads
from rules.engine.words import listed, the


@dataclass(frozen=True, slots=True)
class Chances:
    trouble: Fraction
    monsters: Fraction
    advice: str


@dataclass(frozen=True, slots=True)
class Outlook:
    pool: int
    next_roll: int
    # The reasons for base friction, a die each. Fear the Dark has no such thing.
    base: tuple[str, ...] | None


def outlook(size: int | None, reasons: tuple[str, ...], rules: HouseRules) -> Outlook:
    base = reasons if rules.is_jewelsea else None
    size = len(base or ()) if size is None else size
    return Outlook(size, pool.next_roll(size), base)


def chances(ahead: Outlook, party: Party, rules: HouseRules, *, spoor_waiting: bool) -> Chances:
    roll = odds.one_roll(ahead.next_roll, rules)
    advice = _advice(len(ahead.base), party, rules) if ahead.base else ""
    return Chances(roll.trouble, roll.monsters(spoor_waiting=spoor_waiting), advice)


def _advice(base: int, party: Party, rules: HouseRules) -> str:
    loads = listed(the(item.name) for item in heavy_loads(party))
    remedy, lighter = (f"Leave {loads}", base - 1) if loads else ("Lighten every load", 0)
    then, now = (odds.long_run(rules, each).turns_between_monsters for each in (lighter, base))
    return f"{remedy} and monsters come every {then:.0f} turns, not every {now:.0f}."
