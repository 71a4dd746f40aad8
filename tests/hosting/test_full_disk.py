"""A limit on the size of files stands in for a full disk."""

import errno
import resource
import subprocess
from urllib.parse import unquote

import psycopg.errors
import pytest
from django.db import OperationalError, connection

from campaigns.actions.expedition import turns
from tests.server import GRINDSTONE, database_of_tests, surroundings

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has its own disk")
NO_LIMIT = resource.RLIM_INFINITY


def limit_files(server, size):
    for worker in server.workers():
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, NO_LIMIT))


@on_sqlite
def test_the_page_and_the_log_point_to_the_disk_and_play_goes_on_once_there_is_room(server, gm):
    if not server.workers():
        pytest.skip("Limiting another process needs Linux.")
    gm.look()
    said = server.log
    # Room for the log's next line, and not for a turn.
    limit_files(server, len(said.encode()) + 2000)
    try:
        refused = gm.turn()
    finally:
        limit_files(server, NO_LIMIT)
    assert refused.status == 507
    for told in (refused.text, unquote(refused.headers["X-Notice"]), server.log[len(said) :]):
        assert "disk seems to be full" in told
    assert gm.turn().done
    assert "Undo turn 1" in gm.look().text


@on_sqlite
@pytest.mark.parametrize("command", ["backup", "serve --port=0", "migrate"])
def test_a_command_points_to_the_disk(transactional_db, alone, command):
    stopped = subprocess.run(
        [*GRINDSTONE, *command.split()],
        env=surroundings(database_of_tests() if command == "backup" else alone),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, NO_LIMIT)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    (line,) = stopped.stderr.splitlines()
    assert (stopped.returncode, "free some space" in line) == (1, True), line


@pytest.mark.parametrize(
    ("cause", "status"),
    [
        (psycopg.errors.DiskFull("could not extend file"), 507),
        (OSError(errno.ENOSPC, "No space left on device"), 507),
        (psycopg.errors.AdminShutdown("terminating connection"), 503),
    ],
)
def test_a_full_disk_is_told_from_a_database_that_is_away(cast, monkeypatch, cause, status):
    def fail(*args, **kwargs):
        raise OperationalError from cause

    monkeypatch.setattr(turns, "next_turn", fail)
    assert cast.stair.post("turn", step="turn").status_code == status
