"""A table as a file that `read_tables` reads back the same."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import replace

from rules.engine.dice import MAX_TOTAL
from rules.engine.library import links, stat_line
from rules.engine.library.tables import RollTable, Row
from rules.importers import markup
from rules.importers.spreadsheet import as_text
from rules.importers.tables import naming, rolled_with, titles
from rules.importers.tables.coverage import label
from rules.importers.tables.draft import MAX_ROWS_IN_ALL, MAX_TABLES
from rules.importers.tables.finding.columns import LABELS

_PLAIN_NAME = re.compile(r"(?:[^\W_]|[ :,'’()+-])+")


def to_csv(table: RollTable) -> str:
    """Encode it as "utf-8-sig": without the mark, Excel misreads accents."""
    out = io.StringIO()
    header, *rows = _cells(table)
    # A spreadsheet would make January 3rd of "1-3".
    rows = [[_without_dash(rolls), *rest] for rolls, *rest in rows]
    title = [f"Table: {table.name}", *[""] * (len(header) - 1)]
    csv.writer(out).writerows([as_text(cell) for cell in row] for row in (title, header, *rows))
    return out.getvalue()


def to_markdown(table: RollTable, note: str) -> str:
    """The table and those that it calls, linked as Obsidian's Dice Roller has it.

    `note` is the file's name without its ending. The Dice Roller needs it in every link.
    """
    every = _with_called(table)
    calls = {links.key(name) for each in every for name in naming.called(each.rows)}
    names = [links.key(each.name) for each in every if links.key(each.name) in calls]
    ids = {name: _block_id(name, number) for number, name in enumerate(names, 1)}
    return "\n".join(_markdown_table(_without_negatives(each), ids, note) for each in every)


def _with_called(table: RollTable) -> list[RollTable]:
    """As many as one file can hold. The rest stay links by name."""
    every, seen, rows = [table], {links.key(table.name)}, len(table.rows)
    for caller in every:
        for name in naming.called(caller.rows):
            found = None if links.key(name) in seen else table.find(name)
            seen.add(links.key(name))
            if found and len(every) < MAX_TABLES and rows + len(found.rows) <= MAX_ROWS_IN_ALL:
                every.append(found)
                rows += len(found.rows)
    return every


def _block_id(name: str, number: int) -> str:
    return "-".join([*re.findall("[a-z0-9]+", name), str(number)])


def _without_negatives(table: RollTable) -> RollTable:
    """The Dice Roller sees no minus in a row's rolls, so they and the dice are raised alike."""
    by = -min((row.low for row in table.rows), default=0)
    raised = rolled_with.usable(f"{table.dice}+{by}") if by > 0 else None
    if not raised or max(row.high for row in table.rows) + by > MAX_TOTAL:
        return table
    rows = tuple(replace(row, low=row.low + by, high=row.high + by) for row in table.rows)
    return replace(table, dice=raised, rows=rows)


def _markdown_table(table: RollTable, ids: Mapping[str, str], note: str) -> str:
    header, *rows = ([_markdown_cell(cell, ids, note) for cell in row] for row in _cells(table))
    header[0] = re.sub(r"\bd66\b", titles.ROLLER_D66, header[0])
    body = "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))
    own = ids.get(links.key(table.name))
    return f"# {markup.to_markdown(table.name)}\n\n{body}" + (f"\n^{own}\n" if own else "")


def _markdown_cell(text: str, ids: Mapping[str, str], note: str) -> str:
    """A link that Obsidian's form would alter stays in ours."""
    parts, end = [], 0
    for link in links.find(text):
        block = ids.get(links.key(link.name))
        is_usual = text[link.where] == links.write(link.name, link.times)
        if is_usual and (block or _PLAIN_NAME.fullmatch(link.name)):
            roller = f"`dice: {link.times}[[{f'{note}#^{block}' if block else link.name}]]`"
            parts += [markup.to_markdown(text[end : link.where.start]), roller]
            end = link.where.stop
    return "".join([*parts, markup.to_markdown(text[end:])])


def _cells(table: RollTable) -> list[list[str]]:
    rows = [
        [label(row.low, row.high), row.text, row.appearing, row.sign, _note(row)]
        for row in sorted(table.rows, key=lambda row: row.low)
    ]
    width = 4 if any(row.appearing or row.sign for row in table.rows) else 2
    width = 5 if any(row.note or row.creatures for row in table.rows) else width
    header = [f"dice: {table.dice}", *LABELS]
    return [row[:width] for row in (header, *rows)]


def _note(row: Row) -> str:
    """Creatures from the bestiary go as stat lines, which a row's note can hold anywhere."""
    lines = (f"{each.name} ({stat_line.write(each)})" for each in row.creatures)
    return "\n".join(filter(None, [row.note, *lines]))


def _without_dash(rolls: str) -> str:
    return rolls if rolls.startswith("-") else rolls.replace("-", " to ")
