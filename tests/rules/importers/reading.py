import pytest

from rules.importers import read_tables
from tests.rules.importers.tables.printing import SOURCES


def _from_lines(source):
    return lambda *lines: source([line.split(",") for line in lines])


# `cells("d2,Sky", "1,Fog")` writes those cells in one of the formats that have cells.
in_any_cells = pytest.mark.parametrize("cells", [*map(_from_lines, SOURCES.values())], ids=SOURCES)


def one(text):
    draft, *others = read_tables(text)
    assert not others, text
    return draft


def clean(text):
    draft = one(text)
    assert (draft.warnings, draft.left_out) == ((), ())
    return draft


def rows(draft):
    return [(row.low, row.high, row.text) for row in draft.rows]


def texts(draft):
    return [row.text for row in draft.rows]


def lines_left_out(*drafts):
    return [each.line for draft in drafts for each in draft.left_out]
