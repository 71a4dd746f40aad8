from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaigns import backups
from rules.engine.errors import Refusal


class Command(BaseCommand):
    help = "Put a backup in place of the database, and keep the one that it replaces."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `grindstone backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            restored = backups.restore(file)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        upgraded = ", upgraded to this version" if restored.upgraded else ""
        self.stdout.write(f"Restored {file}{upgraded}")
        if restored.kept:
            self.stdout.write(f"What it replaced is kept as {restored.kept}")
        if restored.other_key:
            self.stdout.write(
                "It was made under another secret key, so GMs must sign in and players join again. "
                f"To spare them that, copy the old secret_key into {settings.DATA_DIR} (or set "
                "GRINDSTONE_SECRET_KEY to it) and restart the server."
            )
