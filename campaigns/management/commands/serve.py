import os
import resource
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

import campaigns
from campaigns.addresses import lan_addresses
from campaigns.backups import postgresql
from campaigns.management import startup
from campaigns.site.streaming import MAX_STREAMS


class Command(BaseCommand):
    help = "Prepare the data folder and the database, and start the server."
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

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
        startup.prepare(self.stdout.write)
        self.announce(listener.getsockname()[1], lan)
        become_gunicorn(listener, lan, workers)

    def announce(self, port: int, lan: bool) -> None:
        address = settings.PUBLIC_URL or f"http://localhost:{port}"
        self.stdout.write(f"Grindstone is at {address}/")
        if lan and not settings.PUBLIC_URL:
            for each in lan_addresses():
                self.stdout.write(f"On this network: http://{each}:{port}/")
            if settings.IN_CONTAINER:
                self.stdout.write(
                    "To invite phones, open it by the host's network address instead."
                )
            elif "WSL_DISTRO_NAME" in os.environ:
                self.stdout.write(
                    "Under WSL 2, phones get through only with mirrored networking: "
                    "see docs/hosting.md."
                )
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if settings.BACKUP_DIR:
            self.stdout.write(f"Daily backups go to {settings.BACKUP_DIR}")
            if connection.vendor == "postgresql" and (obstacle := postgresql.why_no_dump()):
                self.stdout.write(f"{obstacle} So they hold only each campaign’s export.")
        startup.invite_first_gm(self.stdout.write, address)
        self.stdout.flush()


def listen(port: int, lan: bool) -> socket.socket:
    """Bind before anything else, so that a taken port is one line and not gunicorn's retries."""
    if not 0 <= port <= 65_535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    try:
        if lan:
            # macOS lets a server take every interface while another program keeps loopback.
            socket.create_server(("127.0.0.1", port)).close()
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise CommandError(f"Port {port} cannot be used ({reason}). Try another --port.") from error


def become_gunicorn(listener: socket.socket, lan: bool, workers: int) -> NoReturn:
    # Each open page holds a socket, and the usual limit is 1,024 files or fewer.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * MAX_STREAMS)), hard))
    listener.set_inheritable(True)
    os.environ.update(GRINDSTONE_LAN=str(int(lan)), GRINDSTONE_DATA=str(settings.DATA_DIR))
    # gunicorn imports from the working directory, which may have a `rules` folder of its own.
    os.chdir(Path(campaigns.__file__).parent.parent)
    options = [f"--bind=fd://{listener.fileno()}", f"--workers={workers}"]
    if workers > 1:
        # They then share one copy of the code. For a lone worker it would be a second copy.
        options.append("--preload")
    # glibc would keep a heap for each thread.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    config = "--config=python:campaigns.site.gunicorn"
    os.execv(sys.executable, [sys.executable, "-m", "gunicorn", config, *options])
