"""The floor: a stock Django project that answers a signed-in request with a constant."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.server import Server

SETTINGS = """
import dj_database_url
DEBUG, ALLOWED_HOSTS, SECRET_KEY = False, ["127.0.0.1"], {key!r}
DATABASES = {{"default": dj_database_url.parse({database!r})}}
"""
URLS = """
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
urlpatterns += [
    path("constant/", login_required(lambda request: HttpResponse("ok"))),
    path("health/", lambda request: HttpResponse("ok")),
]
"""


class Gunicorn(Server):
    def arguments(self):
        options = ["--worker-class=asgi", "--asgi-lifespan=off", "--no-control-socket"]
        return [*options, f"--bind=127.0.0.1:{self.port}", "floor.asgi"]


@contextmanager
def floor(stage):
    """On that stage's database and key, so that its GM is signed in here too."""
    data = Path(stage.server.environment["GRINDSTONE_DATA"])
    database = stage.server.environment["DATABASE_URL"] or f"sqlite:///{data}/grindstone.sqlite3"
    with tempfile.TemporaryDirectory(prefix="grindstone-floor-") as folder:
        subprocess.run(
            [sys.executable, "-m", "django", "startproject", "floor", folder], check=True
        )
        key = (data / "secret_key").read_text()
        for name, text in (
            ("settings", SETTINGS.format(key=key, database=database)),
            ("urls", URLS),
        ):
            with Path(folder, "floor", f"{name}.py").open("a") as file:
                file.write(text)
        with Gunicorn({}, command=[sys.executable, "-m", "gunicorn"], cwd=folder) as server:
            yield server
