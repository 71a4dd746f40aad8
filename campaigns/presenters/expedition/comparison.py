"""Rulesets side by side: headline figures, and charts with the tables that they are drawn from."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from campaigns.presenters.charts import Chart, line_chart
from rules.engine import odds, procedures
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
from rules.engine.results import BY_NUMBER, BY_SLUG

_TURNS = range(1, 13)
_STUCK = 0.75
WITHIN = (1, 3, 6, 12, 18, 24, 36)

Columns = Mapping[str, Sequence[float]]


@dataclass(frozen=True, slots=True)
class Figure:
    chart: Chart
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @property
    def first_row(self) -> list[tuple[str, str]]:
        """Each of its figures, with that column's name."""
        return list(zip(self.head, self.rows[0], strict=True))[1:]


class Side(NamedTuple):
    title: str
    rules: HouseRules
    base: int

    @property
    def has_base(self) -> bool:
        return procedures.of(self.rules).has_base


def _figure(title: str, x_name: str, labels: Sequence[int], columns: Columns, unit: str) -> Figure:
    # Events with the same odds would hide each other's line, so they share one.
    alike: dict[tuple[float, ...], list[str]] = {}
    for name, values in columns.items():
        alike.setdefault(tuple(round(value, 9) for value in values), []).append(name)
    lines = {", ".join(names): values for values, names in alike.items()}
    places = 1 if unit else 2
    rows = (
        (str(label), *(f"{values[n]:.{places}f}" for values in columns.values()))
        for n, label in enumerate(labels)
    )
    return Figure(line_chart(title, x_name, labels, lines, unit), (x_name, *columns), tuple(rows))


@lru_cache(maxsize=16)
def by_pool_size(rules: HouseRules) -> Figure:
    """One roll, by how the procedure stands. If that makes no difference, turn after turn."""
    procedure = procedures.of(rules)
    x_name, ladder = procedure.ladder()
    if len(ladder) == 1:
        return _by_turns(rules)
    steps = [odds.next_step(each) for each in ladder.values()]
    possible = sorted({result for step in steps for result in step.expected})
    wanted = {f"Any {procedure.finding}": possible} | {procedure.name(it): [it] for it in possible}
    columns = {
        name: [float(step.chance(*(each.slug for each in results))) * 100 for step in steps]
        for name, results in wanted.items()
    }
    return _figure("Chance of each event in one roll, %", x_name, list(ladder), columns, "%")


def _by_turns(rules: HouseRules) -> Figure:
    procedure = procedures.of(rules)
    names = {each.slug: procedure.name(each) for each in BY_NUMBER.values()}
    chances = [odds.ahead(procedure, turns).chance for turns in _TURNS]
    columns = {
        names.get(what, "Any encounter"): [chance[what] * 100 for chance in chances]
        for what, in_the_end in chances[-1].items()
        if in_the_end or what == odds.MET
    }
    return _figure("Chance of each event within so many turns, %", "Turns", _TURNS, columns, "%")


@lru_cache(maxsize=16)
def by_base(rules: HouseRules) -> Figure:
    runs, name = [odds.long_run(rules, base) for base in odds.BASES], procedures.of(rules).name
    others = (each for each in runs[0].events if each not in (Face.SPOOR, Face.ENCOUNTER))
    columns = {"Encounters in all": [run.met for run in runs]} | {
        name(result): [run.events[result] for run in runs]
        for result in sorted(others)
        if any(run.events[result] for run in runs)
    }
    return _figure("Events in 100 turns", "Base friction", odds.BASES, columns, "")


@lru_cache(maxsize=64)
def monsters(*sides: Side, house: HouseRules | None = None) -> Figure:
    """Each rival that is not one of the sides is played by the `house` rules."""
    shown = {side.rules.draft for side in sides}
    rivals = (replace(house or HouseRules(), draft=e.key, pool=None) for e in procedures.RIVALS)
    others = [Side(procedures.of(it).title, it, 0) for it in rivals if it.draft not in shown]
    waits = {
        f"{side.title}, base {side.base}" if side.has_base else side.title: (
            odds.monster_wait(side.rules, side.base)
        )
        for side in (*sides, *others)
    }
    chart = line_chart(
        "Chance of an encounter within so many turns",
        "Turns",
        range(1, odds.HORIZON + 1),
        {name: [chance * 100 for chance in wait.series] for name, wait in waits.items()},
        "%",
    )
    rows = (
        (name, *(f"{wait.within(turns) * 100:.1f}" for turns in WITHIN), _mean(wait))
        for name, wait in waits.items()
    )
    return Figure(chart, ("Within turns, %", *map(str, WITHIN), "Mean wait"), tuple(rows))


def _mean(wait: odds.Wait) -> str:
    return "never" if math.isinf(wait.mean) else f"{wait.mean:.1f}"


def charts(sides: Sequence[Side], house: HouseRules) -> dict[str, object]:
    return {
        "sides": [(side, by_pool_size(side.rules), by_base(side.rules)) for side in sides],
        "monsters": monsters(*sides, house=house),
    }


def headlines(sides: Sequence[Side]) -> list[tuple[str, ...]]:
    """A few figures, each with its name and then its value for each side."""
    columns = list(map(_headlines, sides))
    return [(name, *(each[name] for each in columns)) for name in columns[0]]


def _headlines(side: Side) -> dict[str, str]:
    run, procedure = odds.long_run(side.rules, side.base), procedures.of(side.rules)
    four = procedure.rolling(4) if isinstance(procedure, procedures.Pool) else None
    match = odds.next_step(four).chance(*BY_SLUG) if four and four.dice == 4 else None
    return {
        "An encounter every": _every(run.met),
        "A mishap every": _every(run.events[Face.INVENTORY]),
        "A Grind every": _every(run.events[Face.GRIND]),
        "A match on 4 dice": "–" if match is None else f"{float(match):.1%}",
        "An encounter within 6 turns": f"{odds.monster_wait(side.rules, side.base).within(6):.1%}",
    }


def _every(in_100_turns: float) -> str:
    return f"{100 / in_100_turns:,.1f} turns" if in_100_turns else "never"


def faults(side: Side) -> list[str]:
    """Why a ruleset is broken, if it is."""
    run, found = odds.long_run(side.rules, side.base), []
    if not run.met:
        found.append("No monsters can ever come.")
    if run.at_cap > _STUCK:
        found.append(f"The pool sticks at its cap: it is there in {run.at_cap:.0%} of turns.")
    return found
