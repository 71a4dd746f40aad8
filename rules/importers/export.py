"""A table as a file that `read_tables` reads back the same."""

import csv
import io

from rules.engine.tables import RollTable
from rules.importers import markup
from rules.importers.coverage import label
from rules.importers.spreadsheet import as_text


def to_csv(table: RollTable) -> str:
    """Encode it as "utf-8-sig": without the mark, Excel misreads accents."""
    out = io.StringIO()
    header, *rows = _cells(table)
    # A spreadsheet would make January 3rd of "1-3".
    rows = [[_without_dash(rolls), *rest] for rolls, *rest in rows]
    title = [f"Table: {table.name}", *[""] * (len(header) - 1)]
    csv.writer(out).writerows([as_text(cell) for cell in row] for row in (title, header, *rows))
    return out.getvalue()


def to_markdown(table: RollTable) -> str:
    header, *rows = ([markup.to_markdown(cell) for cell in row] for row in _cells(table))
    body = "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))
    return f"# {markup.to_markdown(table.name)}\n\n{body}"


def _cells(table: RollTable) -> list[list[str]]:
    rows = [
        [label(row.low, row.high), row.text, row.appearing, row.sign]
        for row in sorted(table.rows, key=lambda row: row.low)
    ]
    width = 4 if any(row.appearing or row.sign for row in table.rows) else 2
    header = [f"dice: {table.dice}", "Result", "Number appearing", "Sign"]
    return [row[:width] for row in (header, *rows)]


def _without_dash(rolls: str) -> str:
    return rolls if rolls.startswith("-") else rolls.replace("-", " to ")
