"""A dump and a restore, by the very commands that docs/backup.md gives."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests import postgres
from tests.server import Server, grindstone
from tests.wire import Browser

MANUAL = (Path(__file__).parents[2] / "docs" / "backup.md").read_text()


def as_documented(program):
    """The first block of commands that runs this program."""
    blocks = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)
    return next(block for block in blocks if re.search(rf"^{program} ", block, re.MULTILINE))


@pytest.fixture
def shell(cluster, tmp_path):
    def run(commands, url=cluster.url):
        path = f"{postgres.programs()}{os.pathsep}{os.environ['PATH']}"
        reach = {"PGHOST": "127.0.0.1", "PGPORT": str(cluster.port), "PGUSER": "postgres"}
        environment = {"PATH": path, "DATABASE_URL": url, **reach}
        subprocess.run(["sh", "-ec", commands], env=environment, cwd=tmp_path, check=True)

    return run


def named(cluster, database):
    return f"{cluster.url.rpartition('/')[0]}/{database}"


def test_a_dump_restores_whole_and_the_restore_can_be_taken_back(alone, cluster, shell):
    with Server(alone | {"DATABASE_URL": cluster.url}) as server:
        gm = Browser(server.url).sign_in(server.setup_path()).campaign()
        phone = gm.seat("Isolde")
        gm.look()
        assert gm.turn("2 2 3").done
        dumped = gm.look("export/").text
        assert '"pool_rolls"' in dumped
        shell(as_documented("pg_dump"))
        assert gm.turn().done
        replaced = gm.look("export/").text

        server.stop()
        shell(as_documented("pg_restore"))
        server.start()
        assert gm.look("export/").text == dumped != replaced
        assert "Isolde" in phone.look("sheet/").text
        gm.undo()
        gm.look()
        assert gm.turn().done

        server.stop()
        shell(f"mv before-restore.dump grindstone.dump\n{as_documented('pg_restore')}")
        server.start()
        assert gm.look("export/").text == replaced
        assert "Traceback" not in server.log


def test_a_database_that_is_not_utf8_stops_the_start_with_advice_that_works(alone, cluster, shell):
    shell("createdb --encoding=SQL_ASCII --locale=C --template=template0 plain")
    refused = grindstone(alone | {"DATABASE_URL": named(cluster, "plain")}, "serve", "--port=0")
    (line,) = refused.stderr.splitlines()
    assert (refused.returncode, "is SQL_ASCII" in line) == (1, True)
    advice = re.search("`(.*)`", line)[1]
    assert advice.replace("NAME", "grindstone2") in as_documented("createdb")
    shell(advice.replace("NAME", "wide"))
    shell("""[ "$(psql -Atc 'SHOW server_encoding' wide)" = UTF8 ]""")
