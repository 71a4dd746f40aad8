"""The real server, `grindstone serve`, on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

GRINDSTONE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def database_of_tests():
    """The environment that puts a server on the running test's own database and secret key."""
    from django.conf import settings
    from django.db import connection

    environment = {"GRINDSTONE_DATA": str(settings.DATA_DIR)}
    if url := os.environ.get("DATABASE_URL"):
        name = connection.settings_dict["NAME"]
        environment["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{name}").geturl()
    return environment


class Server:
    def __init__(self, environment, *options, command=GRINDSTONE, port=0):
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        self.environment = inherited | environment
        self.command, self.options, self.port = command, options, port or free_port()
        self._log = tempfile.NamedTemporaryFile("a")  # noqa: SIM115

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def start(self):
        self.process = subprocess.Popen(
            [*self.command, "serve", "--port", str(self.port), *self.options],
            env=self.environment,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), urllib.request.urlopen(f"{self.url}/health/", timeout=30):
                return self
            time.sleep(0.05)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.log}")

    def stop(self):
        """`kill -9`, for the server and its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def setup_path(self):
        return re.search(r"/setup/\S+", self.log)[0]

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        self._log.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
