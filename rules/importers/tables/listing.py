"""A table's rows as a preview or a page lists them."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.library import stat_line
from rules.engine.library.tables import Row, appearing, creatures_of
from rules.importers.tables.coverage import label


class Listed(NamedTuple):
    rolls: str
    text: str
    # What would be rolled, whether a column gave it or the text opens with it.
    appearing: str
    sign: str
    note: str = ""
    creatures: tuple[str, ...] = ()


def listing(rows: Iterable[Row]) -> list[Listed]:
    return [_listed(row) for row in rows]


def _listed(row: Row) -> Listed:
    met = tuple(f"{each.name}: {stat_line.write(each)}" for each in creatures_of(row))
    return Listed(label(row.low, row.high), row.text, str(appearing(row)), row.sign, row.note, met)
