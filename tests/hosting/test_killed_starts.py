"""A start is killed at each of its steps in turn, and the next one must finish the work."""

import gzip
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from campaigns.management import startup
from rules.models import Creature, Shipped
from tests.server import surroundings

OLDEST = Path(__file__).parents[1] / "releases" / "1.0.0" / "grindstone.sqlite3.gz"

# Prepares as `serve` does, and dies on the given call of a function.
START = """
import os, pkgutil, signal, sys
import django
from campaigns.site.cli import configure

configure()
django.setup()
if sys.argv[1:]:
    owner, name, left = pkgutil.resolve_name(sys.argv[1]), sys.argv[2], int(sys.argv[3])
    original = getattr(owner, name)

    def deadly(*args, **kwargs):
        global left
        if not (left := left - 1):
            os.kill(os.getpid(), signal.SIGKILL)
        return original(*args, **kwargs)

    setattr(owner, name, deadly)
pkgutil.resolve_name("campaigns.management.startup").prepare(print)
"""
COPYING = ("campaigns.backups.copying", "finish", "1")
# The migration's tables are made, and it is not yet on record.
MIGRATING = ("django.db.migrations.recorder:MigrationRecorder", "record_applied", "3")
STOCKING = ("rules.seed:_Library", "receive", "50")
COLLECTING = ("django.core.files.storage:FileSystemStorage", "save", "20")


def start(environment, *death):
    command = [sys.executable, "-c", START, *death]
    ended = subprocess.run(command, env=surroundings(environment), capture_output=True, text=True)
    assert ended.returncode == (-signal.SIGKILL if death else 0), ended.stderr


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("upgrading", [False, True], ids=["a first start", "an upgrade"])
def test_a_start_can_be_killed_at_any_step(alone, upgrading):
    folder = alone["GRINDSTONE_DATA"]
    folder.mkdir()
    live = folder / "grindstone.sqlite3"
    live.write_bytes(gzip.decompress(OLDEST.read_bytes()) if upgrading else b"")
    old = dump(live)
    for step in [COPYING] * upgrading + [MIGRATING, STOCKING]:
        start(alone, *step)
        assert dump(live) == old
    start(alone, *COLLECTING)
    cut_short = next((folder / "static").rglob("*.css"))
    cut_short.write_text("")
    start(alone)

    assert cut_short.read_text()
    assert any(line.startswith('INSERT INTO "rules_creature"') for line in dump(live))
    copies = list(folder.glob("*before-upgrade-*"))
    assert bool(copies) == upgrading
    assert all(copy.suffix == ".sqlite3" and dump(copy) == old for copy in copies)


@pytest.mark.postgresql
def test_a_start_with_nothing_to_migrate_still_installs_the_library(transactional_db, monkeypatch):
    monkeypatch.setattr(startup, "_collect_static", lambda: None)
    shipped = Creature.objects.count()
    Creature.objects.all().delete()
    Shipped.objects.filter(model="Creature").delete()
    startup.prepare(print)
    assert Creature.objects.count() == shipped > 0
