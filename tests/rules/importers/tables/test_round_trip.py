"""A random table, printed in any layout, reads back as itself."""

from random import Random

import pytest

from rules.importers import read_tables
from tests.rules.importers.reading import rows
from tests.rules.importers.tables import printing

SEEDS = range(20)


def read_back(layout, results):
    for seed in SEEDS:
        random = Random(f"{layout} {seed}")
        table = printing.random_table(random, results)
        text = printing.written(table, layout, random)
        yield table, text, read_tables(text)


@pytest.mark.parametrize("layout", printing.LAYOUTS)
def test_a_table_reads_back_as_itself(layout):
    for table, text, found in read_back(layout, printing.RESULTS):
        assert [(draft.dice, rows(draft)) for draft in found] == [table], text


@pytest.mark.parametrize("layout", printing.LAYOUTS)
def test_with_numbers_in_its_results_it_reads_back_or_the_preview_warns(layout):
    """ "1 Level 2 Wizard 2 Rats" has two readings, and cells never have."""
    for table, text, found in read_back(layout, printing.RESULTS + printing.NUMBERED_RESULTS):
        if [(draft.dice, rows(draft)) for draft in found] != [table]:
            assert any(draft.warnings for draft in found), text
            assert not layout.endswith(tuple(printing.SOURCES)), text


def _grid(cells):
    return [["d66", *"123456"], *([str(a), *row] for a, row in enumerate(cells, 1))]


def _pairs(cells):
    return [
        (str(a), str(b), cell) for a, row in enumerate(cells, 1) for b, cell in enumerate(row, 1)
    ]


def _in_one_cell(cells):
    return [["d66", "Omen"], *([f"{a}-{b}", cell] for a, b, cell in _pairs(cells))]


def _in_two_columns(cells):
    return [["d6", "d6", "Omen"], *([a * (b == "1"), b, cell] for a, b, cell in _pairs(cells))]


@pytest.mark.parametrize("source", printing.SOURCES)
@pytest.mark.parametrize("layout", [_grid, _in_one_cell, _in_two_columns])
def test_a_table_of_two_dice_reads_back_as_itself(source, layout):
    for seed in SEEDS[:5]:
        random = Random(seed)
        cells = [random.sample(printing.RESULTS + printing.NUMBERED_RESULTS, 6) for _ in range(6)]
        [draft] = read_tables(printing.SOURCES[source](layout(cells)))
        assert draft.dice == "d66"
        assert rows(draft) == [(int(a + b), int(a + b), cell) for a, b, cell in _pairs(cells)]
