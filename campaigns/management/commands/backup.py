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
            type=Path,
            metavar="FILE",
            help="a new file, or a folder; default: backups/ in the data folder",
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        try:
            self.stdout.write(f"Backed up to {backups.back_up(file)}")
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
