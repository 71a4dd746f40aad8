import pytest

from rules.engine.library.tables import creatures_of
from rules.importers import read_tables
from rules.importers.tables.export import to_csv, to_markdown
from rules.models import Table


def met(row):
    return [(each.name, each.guard, each.saves, each.attacks) for each in creatures_of(row)]


@pytest.mark.parametrize("export", [to_csv, lambda table: to_markdown(table, "note")])
def test_a_rows_creatures_come_back_from_an_export(db, export):
    shipped = [table.value() for table in Table.objects.all()]
    assert any(row.creatures for table in shipped for row in table.rows)
    for table in shipped:
        back = read_tables(export(table))[0]
        assert [*map(met, back.rows)] == [*map(met, table.rows)], table.name
