import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaigns import backups
from campaigns.backups import automatic, schedule
from campaigns.bulk.purging import purge_abandoned
from rules.engine.errors import Refusal


class Command(BaseCommand):
    help = "Copy the whole database to one file. The server can keep running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        either = parser.add_mutually_exclusive_group()
        either.add_argument(
            "--automatic", action="store_true", help="make the daily backup now, as the server does"
        )
        either.add_argument(
            "file",
            nargs="?",
            metavar="FILE",
            help="a new file, or a folder; default: backups/ in the data folder",
        )

    def handle(self, *args: Any, file: Path | str | None, **options: Any) -> None:
        if options["automatic"]:
            self.make_automatic()
        else:
            self.make_one(file)

    def make_one(self, file: Path | str | None) -> None:
        target = Path(file) if file else None
        # A path forgets its last slash. The folder is not made: it may be a drive that is not in.
        if target and str(file).endswith(("/", "/.")) and not target.is_dir():
            raise CommandError(f"There is no folder {target}, so no backup was made.")
        try:
            self.stdout.write(f"Backed up to {backups.back_up(target)}")
        except Refusal as refusal:
            raise CommandError(refusal) from refusal

    def make_automatic(self) -> None:
        if not settings.BACKUP_DIR:
            raise CommandError("GRINDSTONE_BACKUPS is off, so no backup was made.")
        # Play comes first.
        os.nice(10)
        purge_abandoned()
        try:
            made = automatic.back_up_if_changed(settings.BACKUP_DIR)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        schedule.record_failure("")
        self.stdout.write(f"Backed up to {made}" if made else "Nothing has changed since the last.")
