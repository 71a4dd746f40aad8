"""`grindstone places check FILE`: the import preview, with no account and no database."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from rules.importers.world import SiteDraft, read_site
from rules.management.files import printable, read_file


class Command(BaseCommand):
    help = "Show the places that a key holds, as an import would read them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        check = actions.add_parser("check", help=self.help)
        check.add_argument("file", type=Path, help="text, Markdown or One Page Dungeon’s JSON")
        check.add_argument("--json", action="store_true", help="print the site as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        site = read_file(options["file"], read_site)
        if options["json"]:
            self.stdout.write(json.dumps(site.as_json(), indent=2))
        else:
            self.stdout.write(printable("\n".join(_preview(site)), self.stdout))


def _preview(site: SiteDraft) -> Iterator[str]:
    yield site.name
    for place in site.as_json()["places"]:
        yield f"\n{place['key']}. {place['name']}{' (safe)' * place['safe']}"
        yield from (f"  Players: {line}" for line in place["players"].splitlines())
        for what in ("creatures", "traps", "loot"):
            yield from (f"  {what.title()}: {line}" for line in place[what])
        for way in place["exits"]:
            marks = (name for name in ("secret", "shut", "one_way") if way[name])
            flags = "".join(f", {name}" for name in marks).replace("_", "-")
            yield f"  Exit to {way['to'] or 'outside'}: {way['label'] or 'no label'}{flags}"
    yield from (f"Warning: {warning}" for warning in site.warnings)
