"""`grindstone bestiary check FILE`: the import preview, with no account and no database."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from rules.engine.library import stat_line
from rules.importers.stat_lines import read_some
from rules.management.files import printable, read_file


class Command(BaseCommand):
    help = "Show the creatures that a file holds, as an import would read them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        check = actions.add_parser("check", help=self.help)
        check.add_argument("file", type=Path, help="stat lines, as text or Markdown")
        check.add_argument("--json", action="store_true", help="print the creatures as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        readings, warnings = read_file(options["file"], read_some)
        if options["json"]:
            found = [asdict(each.creature) | {"warnings": each.warnings} for each in readings]
            self.stdout.write(json.dumps(found, indent=2))
        else:
            preview = "\n\n".join("\n".join(_preview(each)) for each in readings)
            self.stdout.write(printable(preview, self.stdout))
        for warning in warnings:
            self.stderr.write(warning, style_func=str)


def _preview(reading: stat_line.Reading) -> Iterator[str]:
    yield reading.creature.name
    yield f"  {stat_line.write(reading.creature)}"
    yield from (f"  {line}" for line in reading.creature.notes.splitlines())
    yield from (f"Warning: {warning}" for warning in reading.warnings)
