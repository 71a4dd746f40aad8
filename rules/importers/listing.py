"""A table's rows as a preview or a page lists them."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.tables import Row, appearing
from rules.importers.coverage import label


class Listed(NamedTuple):
    rolls: str
    text: str
    # What would be rolled, whether a column gave it or the text opens with it.
    appearing: str
    sign: str


def listing(rows: Iterable[Row]) -> list[Listed]:
    return [
        Listed(label(row.low, row.high), row.text, str(appearing(row)), row.sign) for row in rows
    ]
