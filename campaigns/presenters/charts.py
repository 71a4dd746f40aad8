"""The geometry of the SVG charts. Templates draw it, each chart beside its table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import PoolRoll
from rules.engine import procedures
from rules.engine.procedures import Procedure

# The plot, within a view box of 520 by 220.
LEFT, RIGHT, TOP, BOTTOM = 44, 510, 10, 180


class Tick(NamedTuple):
    at: float
    label: str


class Line(NamedTuple):
    name: str
    points: str


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    x_name: str
    x_ticks: tuple[Tick, ...]
    y_ticks: tuple[Tick, ...]
    lines: tuple[Line, ...]


def line_chart(
    title: str,
    x_name: str,
    labels: Sequence[object],
    lines: Mapping[str, Sequence[float]],
    unit: str = "",
) -> Chart:
    step, top = _scale(max((value for line in lines.values() for value in line), default=0))
    gap = (RIGHT - LEFT) / max(1, len(labels))
    xs = [round(LEFT + gap * (n + 0.5), 1) for n in range(len(labels))]

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / top, 1)

    # Label a point only where the label changes, and no more of those than there is room for.
    named = [n for n, label in enumerate(labels) if not n or label != labels[n - 1]]
    return Chart(
        title,
        x_name,
        tuple(Tick(xs[n], str(labels[n])) for n in named[:: math.ceil(len(named) / 12) or 1]),
        tuple(Tick(y(value), f"{value}{unit}") for value in range(0, top + 1, step)),
        tuple(
            Line(name, " ".join(f"{x},{y(value)}" for x, value in zip(xs, line, strict=True)))
            for name, line in lines.items()
        ),
    )


def _scale(highest: float) -> tuple[int, int]:
    """A round step between gridlines, and the first gridline at or above the highest value."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(each for each in steps if highest <= each * 5)
    return step, max(1, math.ceil(highest / step)) * step


class Bar(NamedTuple):
    """One roll of a check."""

    turn: int
    dice: int
    matched: bool
    x: int
    y: float
    height: float


def check_bars(rolls: Sequence[PoolRoll], procedure: Procedure) -> tuple[Bar, ...]:
    """Of rolls that come latest first, those that are measured as this procedure's are."""
    alike = {key for key, each in procedures.BY_KEY.items() if each.legend == procedure.legend}
    return pool_bars([each.bar for each in reversed(rolls) if each.house_rules["draft"] in alike])


def pool_bars(rolls: Sequence[tuple[int, int, bool]]) -> tuple[Bar, ...]:
    """Bars 36 units apart and up to 56 tall, for (turn, dice, matched) in turn order."""
    unit = 56 / max(6, *(dice for _, dice, _ in rolls)) if rolls else 0
    return tuple(
        Bar(turn, dice, matched, 36 * n, round(70 - dice * unit, 1), round(dice * unit, 1))
        for n, (turn, dice, matched) in enumerate(rolls)
    )
