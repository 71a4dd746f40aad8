"""Links go by name, so a table that is called needs a name of its own, and they must follow it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from rules.engine.library import links
from rules.engine.library.links import Link, key
from rules.engine.library.tables import RollTable, Row
from rules.engine.words import excerpt
from rules.importers.tables.draft import MAX_NAME

# Whether the GM has a different table of the same name.
Clashes = Callable[[RollTable], bool]

_MOST_PASSES = 20


def called(rows: Iterable[Row]) -> list[str]:
    """The names of the tables that the rows roll on, each once."""
    texts = (text for row in rows for text in (row.text, row.sign, row.note))
    return list({key(link.name): link.name for text in texts for link in links.find(text)}.values())


def rewritten(rows: Iterable[Row], change: Callable[[Link], str | None]) -> tuple[Row, ...]:
    def changed(row: Row) -> Row:
        text, sign, note = (links.rewrite(each, change) for each in (row.text, row.sign, row.note))
        return replace(row, text=text, sign=sign, note=note)

    return tuple(changed(row) if "[[" in row.text + row.sign + row.note else row for row in rows)


def renamed(tables: Sequence[RollTable], names: Sequence[str]) -> list[RollTable]:
    """The tables under new names, with the links among them following."""
    pairs = list(zip(tables, names, strict=True))
    new = {key(table.name): name for table, name in pairs if name != table.name}

    def follow(link: Link) -> str | None:
        return links.write(new[key(link.name)], link.times) if key(link.name) in new else None

    return [replace(table, name=name, rows=rewritten(table.rows, follow)) for table, name in pairs]


def with_called(tables: Sequence[RollTable], ticked: Iterable[int]) -> list[int]:
    """The ticked tables' places, and those of all that they call, at any depth."""
    places = {key(table.name): n for n, table in enumerate(tables)}
    wanted = list(ticked)
    for n in wanted:
        calls = (places.get(key(name)) for name in called(tables[n].rows))
        wanted += [place for place in calls if place is not None and place not in wanted]
    return wanted


def free_names(tables: Sequence[RollTable], wished: Sequence[str], clashes: Clashes) -> list[str]:
    """The names wished for, with a number on any that a link could mistake for another table."""
    calls = {key(name) for table in tables for name in called(table.rows)}
    places = [n for n, table in enumerate(tables) if key(table.name) in calls]
    names = list(wished)
    # A new name changes the rows that call it, and with them whether those tables clash.
    for _ in range(_MOST_PASSES):
        before, linked = list(names), renamed(tables, names)
        taken = {key(name) for n, name in enumerate(wished) if n not in places}
        for n in places:
            names[n] = free_name(replace(linked[n], name=wished[n]), taken, clashes)
        if names == before:
            break
    return names


def free_name(table: RollTable, taken: set[str], clashes: Clashes = lambda _: False) -> str:
    """The first of "Gems", "Gems (2)" and so on that is free. It is then `taken`."""
    marks = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (excerpt(table.name, MAX_NAME - len(mark)) + mark for mark in marks)
    free = (name for name in names if key(name) not in taken)
    name = next(name for name in free if not clashes(replace(table, name=name)))
    taken.add(key(name))
    return name
