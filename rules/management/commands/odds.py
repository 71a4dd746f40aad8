"""`grindstone odds`: the figures of the Rules tab, as tables or as JSON."""

import re
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import BooleanField

from rules.engine import odds, procedures
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Draft
from rules.engine.procedures import DIALS, Procedure
from rules.engine.words import excerpt, listed
from rules.importers.rulesets import read_ruleset
from rules.management import odds_reports as reports
from rules.management.files import printable, read_file
from rules.models import Ruleset

TURNS_AHEAD = range(1, 201)

_RULES = {each.name: each for each in Ruleset._meta.fields if each.name in procedures.ODDS_RULES}


class Command(BaseCommand):
    help = "Print the exact odds of the friction pool, or of one of its rivals."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add, keys = parser.add_argument, "|".join(procedures.BY_KEY)
        add(
            "--rules",
            type=read_draft,
            metavar=keys,
            help="default: jewelsea",
        )
        add("--ruleset", type=Path, metavar="FILE", help="a ruleset's file, in place of --rules")
        add("--base", type=int, default=0, metavar="N", help="base friction, 0 to 3 (default: 0)")
        for name, field in _RULES.items():
            kind: dict[str, Any] = (
                {"action": "store_true"} if isinstance(field, BooleanField) else {}
            )
            add(flag(name), help=f"house rule: {str(field.verbose_name).lower()}", **kind)
        add("--turns", type=int, metavar="N", help="look this many turns ahead, 1 to 200")
        for name, dial in DIALS.items():
            add(flag(name), type=int, metavar="N", help=f"with --turns: {dial.label.lower()}")
        add("--spoor", action="store_true", help="with --turns: a spoor is waiting")
        add("--json", action="store_true", help="print JSON, with exact fractions")

    def handle(self, *args: Any, **options: Any) -> str:
        # A switch that is off, like a base of 0, asks for nothing.
        given = {name: it for name, it in options.items() if it is not None and it is not False}
        own = None
        if "ruleset" in given:
            if "rules" in given:
                raise CommandError("Give --rules or --ruleset, and not both.")
            own = read_file(given["ruleset"], lambda text, name: read_ruleset(text)).pool
        kind = procedures.of(HouseRules(given.get("rules", Draft.JEWELSEA), own))
        _refuse_others(kind, {name for name in given if name != "base" or given[name]})
        chosen = {name: _rule(name, given[name]) for name in kind.odds_rules if name in given}
        rules = HouseRules(kind.key, own, **chosen)
        try:
            run = odds.long_run(rules, options["base"])
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        dials = {name: _dial(name, given[name]) for name in DIALS if name in given}
        procedure, spoor = procedures.of(rules, dials, run.base), "spoor" in given
        if (turns := given.get("turns")) is None:
            if stray := [name for name in (*DIALS, "spoor") if name in given]:
                raise CommandError(f"{flag(stray[0])} needs --turns.")
            text = reports.as_json(rules, run) if options["json"] else reports.as_text(rules, run)
            return printable(text, self.stdout)
        if turns not in TURNS_AHEAD:
            raise CommandError(f"--turns is 1 to {TURNS_AHEAD[-1]}, not {turns}.")
        ahead = odds.ahead(procedure, turns, spoor_waiting=spoor)
        if options["json"]:
            return reports.as_json(rules, run, ahead)
        tables = reports.as_text(rules, run), reports.ahead_table(procedure, turns, spoor, ahead)
        return printable("\n\n".join(tables), self.stdout)


def _options(kind: Procedure) -> set[str]:
    options = {*kind.odds_rules, *kind.memory}
    return options | {"base"} if kind.has_base or kind.rules.pool else options


def _refuse_others(kind: Procedure, given: set[str]) -> None:
    for name in sorted(given - _options(kind)):
        if owners := [each.label for each in procedures.BY_KEY.values() if name in _options(each)]:
            raise CommandError(
                f"{flag(name)} is for {listed(owners)}: {kind.label} has no such rule."
            )


def _rule(name: str, value: Any) -> Any:
    field = _RULES[name]
    if named := {_key(str(label)): number for number, label in field.flatchoices}:
        if _key(str(value)) not in named:
            raise CommandError(
                f"{flag(name)} is one of {', '.join(named)}, not {excerpt(str(value))!r}."
            )
        return named[_key(str(value))]
    try:
        return field.clean(value, None)
    except ValidationError as error:
        raise CommandError(f"{flag(name)}: {error.messages[0]}") from error


def _dial(name: str, value: int) -> int:
    values = DIALS[name].values
    if value not in values:
        in_range = f"{min(values)} to {max(values)}"
        allowed = in_range if isinstance(values, range) else f"one of {', '.join(map(str, values))}"
        raise CommandError(f"{flag(name)} is {allowed}, not {value}.")
    return value


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _key(text: str) -> str:
    return re.sub(r"[\s–—-]+", "_", text.strip().lower())


def read_draft(text: str) -> str:
    """`fear_the_dark`, `fear-the-dark` and `Fear the Dark` alike."""
    for key, kind in procedures.BY_KEY.items():
        if _key(text) in (key, _key(kind.label)):
            return key
    *most, last = procedures.BY_KEY
    raise ArgumentTypeError(f"choose {', '.join(most)} or {last}, not {excerpt(text)!r}")
