"""What the next check holds, and what the party's load costs."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.engine import odds, procedures
from rules.engine.house_rules import HouseRules
from rules.engine.party import Party
from rules.engine.party.friction import Base, Friction
from rules.engine.party.sheet import Load, heavy_loads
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
    # Both are None under rules that have no base friction.
    base: Base | None
    friction: Friction | None
    procedure: Procedure
    load: Load


def outlook(memory: Memory, load: Load, rules: HouseRules, friction: Friction | None) -> Outlook:
    base = friction.base(load) if friction else None
    procedure = procedures.of(rules, memory, base.dice if base else 0)
    return Outlook(procedure.settings.get("pool") or 0, base, friction, procedure, load)


def chances(ahead: Outlook, party: Party, rules: HouseRules, *, spoor_waiting: bool) -> Chances:
    procedure = procedures.of(rules, {**ahead.procedure.memory, "pool": ahead.pool})
    trouble, monsters, gauges = _next_roll(procedure, spoor_waiting)
    advice = _advice(ahead, party, rules)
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


def _advice(ahead: Outlook, party: Party, rules: HouseRules) -> str:
    if not (ahead.friction and ahead.base):
        return ""
    remedy = f"Leave {listed(the(item.name) for item in heavy_loads(party))}"
    if (lighter := ahead.friction.dice((*ahead.load[:2], False))) == ahead.base.dice:
        remedy, lighter = "Lighten every load", ahead.friction.dice((False,) * 3)
    if lighter == ahead.base.dice:
        return ""
    then, now = (odds.long_run(rules, n).turns_between_monsters for n in (lighter, ahead.base.dice))
    if f"{then:.0f}" == f"{now:.0f}":
        return ""
    return f"{remedy} and an encounter comes every {then:.0f} turns, not every {now:.0f}."
