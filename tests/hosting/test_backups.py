"""The backups that a real server makes by itself."""

import gzip
import os
import subprocess
import time
from pathlib import Path

import psycopg
import pytest

from tests import postgres
from tests.server import Server, grindstone
from tests.wire import Browser

OLDEST = Path(__file__).parents[1] / "releases" / "1.0.0"


def first_backup(folder):
    for _ in range(1200):
        if found := list(folder.glob("automatic-*")):
            return found[0]
        time.sleep(0.1)
    raise AssertionError("No backup was made.")


def test_two_workers_make_one_backup_which_downloads_and_restores(alone, tmp_path):
    folder = alone["GRINDSTONE_DATA"]
    folder.mkdir(mode=0o755)
    with Server(alone | {"GRINDSTONE_BACKUPS": None}, "--workers=2") as server:
        backup = first_backup(folder / "backups")
        admin = Browser(server.url).sign_in(server.setup_path())
        link = admin.get("/backups/").find(r'href="(\?download=[^"]+)"')
        with admin.open(f"/backups/{link}") as download:
            assert download.read() == backup.read_bytes()
        assert list((folder / "backups").glob("automatic-*")) == [backup]
        private = [*folder.glob("grindstone.sqlite3*"), backup]
        assert [path.stat().st_mode & 0o077 for path in private] == [0, 0, 0, 0]
        assert "Traceback" not in server.log
    elsewhere = alone | {"GRINDSTONE_DATA": tmp_path / "elsewhere"}
    assert grindstone(elsewhere, "restore", backup).returncode == 0


@pytest.mark.parametrize("has_pg_dump", [True, False])
def test_postgresql_is_kept_whole_before_an_upgrade(alone, cluster, has_pg_dump):
    def run(program, *arguments, **options):
        command = [postgres.programs() / program, *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **options)

    def rows():
        with psycopg.connect(f"{cluster.url}2") as database:
            found = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
            return {
                name: sorted(database.execute(f"SELECT t::text FROM {name} t").fetchall())
                for (name,) in found.fetchall()
            }

    old = gzip.decompress((OLDEST / "postgres.sql.gz").read_bytes())
    run("psql", cluster.url, "--command=CREATE DATABASE postgres2")
    for url in (cluster.url, f"{cluster.url}2"):
        run("psql", url, input=old)
    before = rows()
    path = postgres.programs() if has_pg_dump else os.devnull
    with Server(alone | {"DATABASE_URL": cluster.url, "PATH": path}) as server:
        (copy,) = alone["GRINDSTONE_DATA"].glob("before-upgrade-*")
        assert str(copy) in server.log
        assert ("is not installed" in server.log) != has_pg_dump

    run("psql", f"{cluster.url}2", "--command=TRUNCATE auth_user CASCADE")
    if has_pg_dump:
        run("pg_restore", "--clean", "--no-owner", f"--dbname={cluster.url}2", copy)
    else:
        run("psql", "--set=ON_ERROR_STOP=1", f"--file={copy}", f"{cluster.url}2")
    assert rows() == before
    assert before["campaigns_entry"]
