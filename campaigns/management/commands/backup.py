from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns import backups
from rules.engine.errors import Refusal


class Command(BaseCommand):
    help = "Copy the whole database to one file. The server can keep running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            metavar="FILE",
            help="a new file, or a folder; default: backups/ in the data folder",
        )

    def handle(self, *args: Any, file: Path | str | None, **options: Any) -> None:
        target = Path(file) if file else None
        # A path forgets its last slash. The folder is not made: it may be a drive that is not in.
        if target and str(file).endswith(("/", "/.")) and not target.is_dir():
            raise CommandError(f"There is no folder {target}, so no backup was made.")
        try:
            self.stdout.write(f"Backed up to {backups.back_up(target)}")
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
