"""A server behind PgBouncer, which hands each transaction to another PostgreSQL process."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.needs import require
from tests.server import Server, comes_to_listen, free_port, grindstone
from tests.wire import Browser

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
CONFIG = """
[databases]
postgres = host=127.0.0.1 port={behind} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
; Nothing is left on a connection for the next transaction, as if that went to another process.
server_reset_query = DEALLOCATE ALL
server_reset_query_always = 1
"""


@pytest.fixture
def pooled_url(cluster):
    require(PGBOUNCER, "No PgBouncer: apt install pgbouncer.")
    port = free_port()
    # PgBouncer refuses to run as root, and another user cannot read pytest's folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as config:
        Path(config.name).write_text(CONFIG.format(behind=cluster.port, port=port))
        Path(config.name).chmod(0o644)
        with subprocess.Popen([PGBOUNCER, config.name], user=user) as pooler:
            try:
                assert comes_to_listen(pooler, port)
                yield f"postgres://postgres@127.0.0.1:{port}/postgres"
            finally:
                pooler.kill()


def test_a_second_server_starts_through_a_pooler_and_no_dump_spoils_it(alone, pooled_url, tmp_path):
    pooled = alone | {"DATABASE_URL": pooled_url}
    other = pooled | {"GRINDSTONE_DATA": tmp_path / "other", "GRINDSTONE_BACKUPS": "on"}
    with Server(pooled) as first, Server(other) as second:
        gm = Browser(first.url).sign_in(first.setup_path()).campaign()
        assert "through a connection pooler" in second.log
        assert grindstone(other, "backup", "--automatic").returncode == 0
        assert list((tmp_path / "other" / "backups").glob("automatic-*.zip"))
        assert gm.look("journal/recap/").status == 200
        with psycopg.connect(pooled_url) as database:
            locks = database.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'")
            assert locks.fetchall() == []


def test_play_goes_on_through_a_pooler_that_keeps_no_prepared_statements(alone, pooled_url):
    with Server(alone | {"DATABASE_URL": pooled_url}) as server:
        gm = Browser(server.url).sign_in(server.setup_path()).campaign()
        phone = gm.seat("Isolde")
        gm.look()
        for _ in range(4):
            assert gm.turn().done
            assert phone.revision() == gm.revision()
        assert "Traceback" not in server.log
