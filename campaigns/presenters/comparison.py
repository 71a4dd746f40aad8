"""The Odds page's figures: each is a chart and the table that it is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from campaigns.presenters.charts import Chart, line_chart
from rules.engine import odds
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face

POOL_SIZES = range(1, 13)
WITHIN = (1, 3, 6, 12, 18, 24, 36)

Columns = Mapping[str, Sequence[float]]


@dataclass(frozen=True, slots=True)
class Figure:
    chart: Chart
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Side(NamedTuple):
    title: str
    rules: HouseRules
    base: int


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
    rolls = [odds.one_roll(dice, rules) for dice in POOL_SIZES]
    columns = {"Any match": [float(roll.match) * 100 for roll in rolls]} | {
        face.name.title(): [float(roll.faces[face]) * 100 for roll in rolls] for face in Face
    }
    return _figure("Chance of each event in one roll, %", "Dice", POOL_SIZES, columns, "%")


@lru_cache(maxsize=16)
def by_base(rules: HouseRules) -> Figure:
    runs = [odds.long_run(rules, base) for base in odds.BASES]
    faces = (Face.RESPITE, Face.GRIND, Face.INVENTORY, Face.ENVIRONMENT)
    columns = {"Monsters met": [run.met for run in runs]} | {
        face.name.title(): [run.events[face] for run in runs] for face in faces
    }
    return _figure("Events in 100 turns", "Base friction", odds.BASES, columns, "")


@lru_cache(maxsize=64)
def monsters(*sides: Side) -> Figure:
    waits = {
        f"{side.title}, base {side.base}" if side.rules.is_jewelsea else side.title: (
            odds.monster_wait(side.rules, side.base)
        )
        for side in sides
    } | {check.label: odds.check_wait(check) for check in odds.Check}
    chart = line_chart(
        "Chance of meeting monsters within so many turns",
        "Turns",
        range(1, odds.HORIZON + 1),
        {name: [chance * 100 for chance in wait.series] for name, wait in waits.items()},
        "%",
    )
    rows = (
        (name, *(f"{wait.within(turns) * 100:.1f}" for turns in WITHIN), f"{wait.mean:.1f}")
        for name, wait in waits.items()
    )
    return Figure(chart, ("Within turns, %", *map(str, WITHIN), "Mean wait"), tuple(rows))
