import os
import resource
import socket
import sqlite3
import sys
from argparse import ArgumentParser
from contextlib import closing, suppress
from typing import Any, NoReturn

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse
from django.utils import timezone

from campaigns.actions.accounts import setup_token
from campaigns.site.addresses import lan_addresses

MAX_CONNECTIONS = 10_000


class Command(BaseCommand):
    help = "Prepare the data folder and the database, and start the server."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument(
            "--lan", action="store_true", help="listen on every interface, so that phones can join"
        )
        parser.add_argument("--workers", type=int, default=1, help="server processes; default: 1")

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> NoReturn:
        if not 1 <= workers <= 64:
            raise CommandError(f"--workers must be from 1 to 64, not {workers}.")
        listener = listen(port, lan)
        try:
            self.migrate()
            unclaimed = not User.objects.exists()
        except Error as error:
            reason = " ".join(str(error).split())
            raise CommandError(f"The database cannot be used: {reason}") from error
        connection.close()
        call_command("collectstatic", interactive=False, verbosity=0)
        self.announce(listener.getsockname()[1], lan, unclaimed)
        become_gunicorn(listener, lan, workers)

    def migrate(self) -> None:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            copy = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            with closing(sqlite3.connect(copy)) as target:
                connection.connection.backup(target)
            self.stdout.write(f"Upgrading the database. The old one is kept as {copy}")
        call_command("migrate", interactive=False, verbosity=0)

    def announce(self, port: int, lan: bool, unclaimed: bool) -> None:
        address = settings.PUBLIC_URL or f"http://localhost:{port}"
        self.stdout.write(f"Grindstone is at {address}/")
        if lan and not settings.PUBLIC_URL:
            for each in lan_addresses():
                self.stdout.write(f"On this network: http://{each}:{port}/")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if unclaimed:
            link = address + reverse("setup", args=[setup_token()])
            self.stdout.write(f"\nOpen this link to make the first account:\n{link}\n")
        self.stdout.flush()


def listen(port: int, lan: bool) -> socket.socket:
    """Bind before anything else, so that a taken port is one line and not gunicorn's retries."""
    if not 0 <= port <= 65_535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise CommandError(f"Port {port} cannot be used ({reason}). Try another --port.") from error


def become_gunicorn(listener: socket.socket, lan: bool, workers: int) -> NoReturn:
    # Each open page holds a socket, and the usual limit is 1,024 files or fewer.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, MAX_CONNECTIONS)), hard))
    listener.set_inheritable(True)
    os.environ["GRINDSTONE_LAN"] = str(int(lan))
    options = [
        f"--bind=fd://{listener.fileno()}",
        f"--workers={workers}",
        f"--worker-connections={MAX_CONNECTIONS}",
        "--worker-class=asgi",
        "--asgi-lifespan=off",
        # A stream never ends by itself, so there is nothing to wait for.
        "--graceful-timeout=2",
        "--no-control-socket",
        "--log-level=warning",
    ]
    # -P keeps a folder called `rules` or `campaigns` in the working directory from being imported.
    gunicorn = [sys.executable, "-P", "-m", "gunicorn"]
    os.execv(sys.executable, [*gunicorn, *options, "campaigns.site.asgi:application"])
