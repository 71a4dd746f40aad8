"""The expedition's rules, and the checks that were rolled under them."""

from dataclasses import asdict
from typing import Any

from campaigns import models
from campaigns.transfer.sections.base import Section
from campaigns.transfer.values import Check, Record, list_of, quoted, record, whole
from rules.engine import procedures, rulesets
from rules.engine.errors import Refusal
from rules.engine.pool import MAX_POOL
from rules.models import Ruleset

EXPEDITION_RULES = Section(
    "expedition_rules",
    Ruleset,
    left_out="id",
)


def _setting(dial: procedures.Dial) -> Check:
    in_range = whole(min(dial.values), max(dial.values))

    def check(value: Any) -> Any:
        if in_range(value) not in dial.values:
            known = ", ".join(map(str, dial.values))
            raise Refusal(f"it must be one of {known}, not {quoted(value)}.")
        return value

    return check


# What `Expedition.checks` may hold. The pool has a column of its own.
REMEMBERED = record(
    {name: _setting(dial) for name, dial in procedures.DIALS.items() if name != "pool"},
    required=False,
)


def ruleset_file(value: Any) -> Any:
    return rulesets.write(rulesets.read(value))


def _conditions(value: Any) -> Any:
    return list(map(asdict, rulesets.read_conditions(value)))


# The house rules that no shared ruleset has.
OWN_RULES: dict[str, Check] = {"pool": ruleset_file, "conditions": _conditions}
_some_rules = record(EXPEDITION_RULES.checks("name") | OWN_RULES, required=False)


def _rules_of_a_roll(value: Any) -> Record:
    """Those that are left out were at their defaults, or meant nothing to that procedure."""
    rules: Record = _some_rules(value)
    if "draft" not in rules:
        raise Refusal("“draft” is missing.")
    return rules


def _check_roll(roll: models.PoolRoll) -> None:
    roll.procedure.accept(tuple(roll.faces))


HISTORY = (
    Section(
        "pool_rolls",
        models.PoolRoll,
        left_out="id",
        shapes={
            "faces": list_of(whole(1, 20), 1, MAX_POOL),
            "before": REMEMBERED,
            "pool_after": whole(0, MAX_POOL),
            "house_rules": _rules_of_a_roll,
        },
        check=_check_roll,
    ),
)
