"""`grindstone odds`: the figures of the Odds page, as tables or as JSON."""

import json
import re
from argparse import ArgumentTypeError
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rules.engine import odds
from rules.engine.errors import Refusal
from rules.engine.house_rules import Draft, HouseRules
from rules.engine.pool import Face
from rules.engine.words import excerpt

POOL_SIZES = range(1, 13)
WITHIN_TURNS = (3, 6, 12, 24, 36)
HOUSE_RULES = {
    "ones_never_match": "1s never match",
    "extras_past_needed": "extras count past the number needed",
}


class Command(BaseCommand):
    help = "Print the exact odds of the friction pool."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rules",
            type=read_draft,
            default=Draft.JEWELSEA,
            metavar="|".join(Draft),
            help="the draft (default: jewelsea)",
        )
        parser.add_argument(
            "--base", type=int, default=0, metavar="N", help="base friction, 0 to 3 (default: 0)"
        )
        for name in odds.ODDS_RULES:
            parser.add_argument(
                flag(name), action="store_true", help=f"house rule: {HOUSE_RULES[name]}"
            )
        parser.add_argument("--json", action="store_true", help="print JSON, with exact fractions")

    def handle(self, *args: Any, **options: Any) -> str:
        rules = HouseRules(Draft(options["rules"]), **{n: options[n] for n in odds.ODDS_RULES})
        for name in ("base", *odds.ODDS_RULES):
            if options[name] and not rules.is_jewelsea:
                raise CommandError(f"{flag(name)} is for Jewelsea: Fear the Dark has no such rule.")
        try:
            run = odds.long_run(rules, options["base"])
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        return as_json(rules, run) if options["json"] else as_text(rules, run)


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def read_draft(text: str) -> Draft:
    """`fear_the_dark`, `fear-the-dark` and `Fear the Dark` alike."""
    try:
        return Draft(re.sub(r"[\s–—-]+", "_", text.strip().lower()))
    except ValueError:
        raise ArgumentTypeError(f"choose {' or '.join(Draft)}, not {excerpt(text)!r}") from None


def as_json(rules: HouseRules, run: odds.LongRun) -> str:
    rolls = [
        {"rules": rules.draft, "dice": roll.dice, "match": str(roll.match)}
        | {face.slug: str(chance) for face, chance in roll.faces.items()}
        for roll in (odds.one_roll(dice, rules) for dice in POOL_SIZES)
    ]
    faces = (Face.GRIND, Face.INVENTORY, Face.ENVIRONMENT)
    rates = {face.slug: round(run.events[face], 4) for face in faces}
    long_run = {"rules": rules.draft, "base": run.base, **rates, "met": round(run.met, 4)}
    return json.dumps({"roll": rolls, "long_run": [long_run]}, indent=2)


def as_text(rules: HouseRules, run: odds.LongRun) -> str:
    title = [rules.draft.label]
    if rules.is_jewelsea:
        title.append(f"base friction {run.base}")
    title += [HOUSE_RULES[name] for name in odds.ODDS_RULES if getattr(rules, name)]
    parts = [", ".join(title), roll_table(rules), long_run_table(run), wait_table(rules, run.base)]
    return "\n\n".join(parts)


def roll_table(rules: HouseRules) -> str:
    rows = [["Dice", "Match", "Trouble", *(face.name.title() for face in Face), "Monsters*"]]
    for dice in POOL_SIZES:
        roll = odds.one_roll(dice, rules)
        chances = [roll.match, roll.trouble, *roll.faces.values(), roll.monsters_with_spoor]
        rows.append([str(dice), *map(percent, chances)])
    note = "* With a spoor waiting. With none, monsters come on an Encounter."
    return f"One roll\n{table(rows)}\n{note}"


def long_run_table(run: odds.LongRun) -> str:
    rows = [[face.name.title(), f"{rate:.4f}"] for face, rate in run.events.items()]
    rows.append(["Monsters met", f"{run.met:.4f}"])
    note = f"Monsters come every {run.turns_between_monsters:.1f} turns."
    return f"Events per 100 turns\n{table(rows)}\n{note}"


def wait_table(rules: HouseRules, base: int) -> str:
    waits = {rules.draft.label: odds.monster_wait(rules, base)}
    waits |= {check.label: odds.check_wait(check) for check in odds.Check}
    rows = [["Within", *(f"{turns} turns" for turns in WITHIN_TURNS), "Mean wait"]]
    for name, wait in waits.items():
        rows.append([name, *(percent(wait.within(n)) for n in WITHIN_TURNS), f"{wait.mean:.1f}"])
    return f"Meeting monsters, from a fresh start\n{table(rows)}"


def percent(chance: Fraction | float) -> str:
    """Rounding never passes off a likely thing as certain: only an exact fraction can be."""
    if isinstance(chance, Fraction) and chance == 1:
        return "100%"
    return ">99.9%" if chance >= 0.9995 else f"{float(chance):.1%}"


def table(rows: Sequence[Sequence[str]]) -> str:
    """Names to the left, and figures to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))

    def line(name: str, figures: Iterable[str]) -> str:
        return "  ".join([name.ljust(first), *map(str.rjust, figures, widths)])

    return "\n".join(line(name, figures) for name, *figures in rows)
