"""What `grindstone odds` prints."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.engine import odds, procedures, results
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
from rules.engine.procedures import Procedure
from rules.engine.results import BY_NUMBER, TROUBLE, Result
from rules.engine.words import count

WITHIN_TURNS = (3, 6, 12, 24, 36)


def _possible(procedure: Procedure) -> list[Result]:
    rungs = procedure.ladder()[1].values()
    return sorted({result for each in rungs for result in odds.next_step(each).expected})


def _chance(step: odds.Step, results: Iterable[Result]) -> Fraction:
    return step.chance(*(each.slug for each in results))


def as_json(rules: HouseRules, run: odds.LongRun, ahead: odds.Ahead | None = None) -> str:
    procedure = procedures.of(rules)
    (by, ladder), results = procedure.ladder(), sorted({*Face, *_possible(procedure)})
    rolls, name = [], rules.pool.name if rules.pool else rules.draft
    for rung, each in ladder.items():
        step = odds.next_step(each)
        row = {"rules": name, "dice": each.dice, by.lower(): rung}
        chances = {"match": _chance(step, results)} | {
            it.slug: step.chance(it.slug) for it in results
        }
        rolls.append(row | {what: str(chance) for what, chance in chances.items()})
    faces = (Face.GRIND, Face.INVENTORY, Face.ENVIRONMENT)
    rates = {face.slug: round(run.events[face], 4) for face in faces}
    long_run = {"rules": name, "base": run.base, **rates, "met": round(run.met, 4)}
    document: dict[str, Any] = {"roll": rolls, "long_run": [long_run]}
    if ahead:
        document["ahead"] = {
            part: {what: round(figures[what], 6) for what in odds.COUNTED}
            for part, figures in (("chance", ahead.chance), ("expected", ahead.expected))
        }
    return json.dumps(document, indent=2)


def as_text(rules: HouseRules, run: odds.LongRun) -> str:
    procedure = procedures.of(rules)
    base = [f"base friction {run.base}"] if procedure.has_base or run.base else []
    title = ", ".join([procedure.label, *base, *procedure.variations])
    tables = [roll_table(rules), long_run_table(run), wait_table(rules, run.base)]
    return "\n\n".join([title, *tables])


def roll_table(rules: HouseRules) -> str:
    procedure = procedures.of(rules)
    (by, ladder), possible = procedure.ladder(), _possible(procedure)
    columns = {procedure.finding.title(): possible, "Trouble": TROUBLE}
    columns |= {procedure.name(result): [result] for result in possible}
    rows = [[by, *columns, "Any encounter*"]]
    for rung, each in ladder.items():
        step = odds.next_step(each, spoor_waiting=True)
        chances = [*(_chance(step, some) for some in columns.values()), step.chance(odds.MET)]
        rows.append([str(rung), *map(percent, chances)])
    note = "* With a spoor waiting, which then arrives."
    return f"One roll\n{table(rows)}\n{note}"


def long_run_table(run: odds.LongRun) -> str:
    rows = [[results.name(result), f"{rate:.4f}"] for result, rate in run.events.items()]
    rows.append(["Encounters in all", f"{run.met:.4f}"])
    how_often = f"come every {run.turns_between_monsters:.1f} turns" if run.met else "never come"
    return f"Events per 100 turns\n{table(rows)}\nEncounters {how_often}."


def wait_table(rules: HouseRules, base: int) -> str:
    rows = [["Within", *(f"{turns} turns" for turns in WITHIN_TURNS), "Mean wait"]]
    for key in dict.fromkeys([rules.draft, *(each.key for each in procedures.RIVALS)]):
        each = rules if key == rules.draft else replace(rules, draft=key, pool=None)
        wait = odds.monster_wait(each, base if each is rules else 0)
        mean = "never" if math.isinf(wait.mean) else f"{wait.mean:.1f}"
        within = (percent(wait.within(turns)) for turns in WITHIN_TURNS)
        rows.append([procedures.of(each).label, *within, mean])
    return f"The first encounter, from a fresh start\n{table(rows)}"


def ahead_table(procedure: Procedure, turns: int, spoor_waiting: bool, ahead: odds.Ahead) -> str:
    names = {each.slug: procedure.name(each) for each in BY_NUMBER.values()}
    rows = [["", "At least one", "Expected"]] + [
        [names.get(what, "Any encounter"), percent(chance), f"{ahead.expected[what]:.3f}"]
        for what, chance in ahead.chance.items()
    ]
    start = f"{procedure.noun}: {procedure.reading}"
    if spoor_waiting:
        start += "; a spoor waiting"
    base = [f"base friction {procedure.base}"] if procedure.has_base else []
    held = [*base, "peril", "no breather"]
    return "\n".join(
        [
            f"The next {count(turns, 'turn')} ({start})",
            table(rows),
            f"No encounter: {percent(Fraction(ahead.clear))}. This assumes {', '.join(held)}.",
        ]
    )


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
