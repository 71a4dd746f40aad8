"""What the next check holds, and what the party's load costs."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from rules.engine import odds, procedures
from rules.engine.house_rules import HouseRules
from rules.engine.party import Party
from rules.engine.party.sheet import heavy_loads
from rules.engine.procedures import Memory, Procedure
from rules.engine.results import TROUBLE
from rules.engine.words import listed, the


@dataclass(frozen=True, slots=True)
class Chances:
    # Of anything but a Respite.
    trouble: Fraction
    monsters: Fraction
    advice: str
    # The procedure's own, by name.
    gauges: tuple[tuple[str, Fraction], ...] = ()


@dataclass(frozen=True, slots=True)
class Outlook:
    pool: int
    next_roll: int
    # The reasons for base friction, a die each, or None where there is no such thing.
    base: tuple[str, ...] | None
    procedure: Procedure = field(default_factory=lambda: procedures.of(HouseRules()))


def outlook(
    size: int | None, reasons: tuple[str, ...], rules: HouseRules, checks: Memory | None = None
) -> Outlook:
    procedure = procedures.of(rules, {**(checks or {}), "pool": size}, len(reasons))
    base = reasons if procedure.has_base else None
    return Outlook(procedure.settings.get("pool") or 0, procedure.dice, base, procedure)


def chances(ahead: Outlook, party: Party, rules: HouseRules, *, spoor_waiting: bool) -> Chances:
    procedure = procedures.of(rules, {**ahead.procedure.memory, "pool": ahead.pool})
    trouble, monsters, gauges = _next_roll(procedure, spoor_waiting)
    advice = _advice(len(ahead.base), party, rules) if ahead.base else ""
    return Chances(trouble, monsters, advice, gauges)


@lru_cache(maxsize=1024)
def _next_roll(
    procedure: Procedure, spoor_waiting: bool
) -> tuple[Fraction, Fraction, tuple[tuple[str, Fraction], ...]]:
    step = odds.next_step(procedure, spoor_waiting=spoor_waiting)
    gauges = tuple(
        (name, step.chance(*(each.slug for each in results)))
        for name, results in procedure.gauges.items()
    )
    return step.chance(*(each.slug for each in TROUBLE)), step.chance(odds.MET), gauges


def _advice(base: int, party: Party, rules: HouseRules) -> str:
    loads = listed(the(item.name) for item in heavy_loads(party))
    remedy, lighter = (f"Leave {loads}", base - 1) if loads else ("Lighten every load", 0)
    then, now = (odds.long_run(rules, each).turns_between_monsters for each in (lighter, base))
    return f"{remedy} and an encounter comes every {then:.0f} turns, not every {now:.0f}."
