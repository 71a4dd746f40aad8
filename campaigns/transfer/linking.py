"""Links go by name, so a file's called table is renamed if that name means another one here."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from django.contrib.auth.models import User

from campaigns.transfer.reading import Contents
from rules import linking
from rules.engine import dice
from rules.engine.library import tables
from rules.engine.library.links import key
from rules.importers.tables import naming
from rules.models import Creature, Row, Table
from rules.models.tables import ROW_COLUMNS, Namesakes


def keep_links(contents: Contents, owner: User) -> None:
    """Of a file's two tables of one name, its links mean the later."""
    bestiary = {each.pk: each.value() for each in contents.all(Creature)}
    rows: dict[int, list[Row]] = defaultdict(list)
    for row in contents.all(Row):
        rows[row.table_id].append(row)

    def value(row: Row) -> tables.Row:
        met = tuple(bestiary[pk] for pk in vars(row)["creatures_ids"])
        return tables.Row(**{name: getattr(row, name) for name in ROW_COLUMNS}, creatures=met)

    brought, here = contents.all(Table), Namesakes(owner.pk)
    values = [
        tables.RollTable(each.name, dice.parse(each.dice), tuple(map(value, rows[each.pk])))
        for each in brought
    ]

    def clashes(table: tables.RollTable) -> bool:
        other = here.find(table.name)
        return other is not None and _contents(other) != _contents(table)

    names = naming.free_names(values, [each.name for each in brought], clashes)
    # A table that nothing in the file calls could still catch the links of the owner's others.
    theirs, taken = linking.called_in(owner.pk), {key(name) for name in names}
    for n, arriving in enumerate(values):
        was = here.table(names[n])
        is_stock = was and was.owner_id is None and not clashes(replace(arriving, name=names[n]))
        if key(names[n]) in theirs and not (is_stock or (was and was.owner_id)):
            names[n] = naming.free_name(arriving, taken, lambda each: bool(here.table(each.name)))
    for table, linked in zip(brought, naming.renamed(values, names), strict=True):
        table.name = linked.name
        for row, new in zip(rows[table.pk], linked.rows, strict=True):
            row.text, row.note = new.text[: tables.MAX_TEXT], new.note[: tables.MAX_TEXT]
            row.sign = new.sign[: tables.MAX_SIGN]


def _contents(table: tables.RollTable) -> Hashable:
    rows = ((replace(row, creatures=()), frozenset(row.creatures)) for row in table.rows)
    return table.dice, frozenset(rows)
