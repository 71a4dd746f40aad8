"""What a release stored opens whole, and play goes on."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.campaigns.exports.files import exported, imported, open_every_page
from tests.needs import require
from tests.postgres import Cluster, programs
from tests.releases.comparing import assert_nothing_is_lost, assert_the_party_is_armed
from tests.server import surroundings

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/campaign.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def carry_on(release, file, database=None):
    done = subprocess.run(
        [sys.executable, "-m", "tests.releases.carry_on", release, file],
        env=surroundings({"DJANGO_SETTINGS_MODULE": "tests.settings", "DATABASE_URL": database}),
        cwd=HERE.parents[1],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def test_its_sqlite_database_is_upgraded_and_played_on(release):
    carry_on(release, "grindstone.sqlite3.gz")


def test_its_backup_is_restored_and_played_on(release):
    carry_on(release, "backup.sqlite3.gz")


def test_its_postgresql_dump_is_upgraded_and_played_on(release):
    require(programs(), "No PostgreSQL server: install one (apt install postgresql).")
    sql = gzip.decompress((release / "postgres.sql.gz").read_bytes())
    with Cluster() as cluster:
        load = [programs() / "psql", "--set=ON_ERROR_STOP=1", cluster.url]
        subprocess.run(load, input=sql, stdout=subprocess.DEVNULL, check=True)
        carry_on(release, "postgres.sql.gz", cluster.url)


@pytest.mark.postgresql
def test_its_export_is_imported_and_played_on(release, cast):
    file = (release / "campaign.json").read_bytes()
    table = imported(cast.client, file)
    assert_nothing_is_lost(json.loads(file), exported(table), shipped_rows_too=True)
    assert_the_party_is_armed(table)
    turn = table.expedition.turn
    table.turn()
    assert table.expedition.turn == turn + 1
    table.undo()
    assert table.expedition.turn == turn
    open_every_page(table)
