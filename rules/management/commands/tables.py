"""`grindstone tables check FILE`: the import preview, with no account and no database."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from rules.engine.library.tables import appearing
from rules.engine.words import count
from rules.importers import TableDraft, read_tables
from rules.importers.source import one_line
from rules.importers.tables.coverage import label
from rules.management.files import printable, read_file


class Command(BaseCommand):
    help = "Show the tables that a file holds, as an import would read them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        check = actions.add_parser("check", help=self.help)
        check.add_argument("file", type=Path, help="a list, CSV, Markdown or Foundry JSON")
        check.add_argument("--json", action="store_true", help="print the tables as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        drafts = read_file(options["file"], lambda text, name: read_tables(text, name=name))
        if options["json"]:
            self.stdout.write(json.dumps([_as_json(draft) for draft in drafts], indent=2))
            # The columns of one table share their lines, which need saying only once.
            for each in dict.fromkeys(each for draft in drafts for each in draft.left_out):
                self.stderr.write(f"Left out: {each}", style_func=str)
        else:
            preview = "\n\n".join("\n".join(_preview(draft)) for draft in drafts)
            self.stdout.write(printable(preview, self.stdout))


def _as_json(draft: TableDraft) -> dict[str, Any]:
    rows = [
        {"low": row.low, "high": row.high, "text": row.text, "appearing": str(appearing(row))}
        for row in draft.rows
    ]
    return {"name": draft.name, "dice": draft.dice, "rows": rows, "warnings": draft.warnings}


def _preview(draft: TableDraft) -> Iterator[str]:
    yield f"{draft.name} ({draft.dice}, {count(len(draft.rows), 'row')})"
    width = max(len(label(row.low, row.high)) for row in draft.rows)
    for row in draft.rows:
        number = str(appearing(row))
        notes = f"  [appearing: {number}]" if number != "1" else ""
        notes += f"  [sign: {one_line(row.sign)}]" if row.sign else ""
        notes += f"  [GM’s note: {one_line(row.note)}]" if row.note else ""
        yield f"  {label(row.low, row.high):>{width}}  {one_line(row.text)}{notes}"
    yield from (f"Warning: {warning}" for warning in draft.warnings)
    yield from (f"Left out: {each}" for each in draft.left_out)
