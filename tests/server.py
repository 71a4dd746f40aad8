"""The real server, `grindstone serve`, on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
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


def surroundings(environment):
    """The tests' environment with these changes. None unsets a variable."""
    merged = os.environ | {"DJANGO_SETTINGS_MODULE": None} | environment
    return {name: str(value) for name, value in merged.items() if value is not None}


def grindstone(environment, *arguments):
    """Run a command to its end."""
    return subprocess.run(
        [*GRINDSTONE, *arguments],
        env=surroundings(environment),
        capture_output=True,
        text=True,
        timeout=120,
    )


class Server:
    def __init__(self, environment, *options, command=GRINDSTONE, port=0, cwd=None):
        self.environment, self.cwd = surroundings(environment), cwd
        self.command, self.options, self.port = command, options, port or free_port()
        self._log = tempfile.NamedTemporaryFile("a")  # noqa: SIM115

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def arguments(self):
        return ["serve", "--port", str(self.port), *self.options]

    def launch(self):
        self.process = subprocess.Popen(
            [*self.command, *self.arguments()],
            env=self.environment,
            cwd=self.cwd,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def wait(self):
        """Until it is healthy."""
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), closing(HTTPConnection("127.0.0.1", self.port, 60)) as probe:
                probe.request("GET", "/health/")
                if probe.getresponse().status == 200:
                    return self
            time.sleep(0.05)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.log}")

    def start(self):
        self.launch()
        return self.wait()

    def stop(self):
        """`kill -9`, for the server and its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def workers(self):
        """Their process ids, which only Linux tells."""
        children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children")
        return list(map(int, children.read_text().split())) if children.exists() else []

    @contextmanager
    def lent(self):
        """To one test of many, which may leave it stopped, and must leave no traceback."""
        if self.process.poll() is not None:
            self.start()
        before = len(self.log)
        yield self
        assert "Traceback" not in self.log[before:]

    def setup_path(self):
        return re.search(r"/setup/\S+", self.log)[0]

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        self._log.close()


def comes_to_listen(process, port):
    """Wait until its port on loopback takes a connection. False if the process ends first."""
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        time.sleep(0.05)
    return False


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
