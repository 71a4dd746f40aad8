"""A seeded database with the real server on it."""

import json
import os
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from tests.bench.checkouts import HERE
from tests.bench.visitor import GM, Visitor
from tests.server import Server


@dataclass
class Stage:
    server: Server
    seeded: dict

    def table(self, campaign):
        """Its GM, its players' page, and its phones."""
        port = self.server.port
        phones = [Visitor(port, session) for session in campaign.get("phones", ())]
        return GM(port, self.seeded["gm"], campaign["id"]), f"/play/{campaign['id']}/", phones

    def tables(self):
        return list(map(self.table, self.seeded["campaigns"]))

    def _processes(self):
        master = self.server.process.pid
        return [master, *Path(f"/proc/{master}/task/{master}/children").read_text().split()]

    def megabytes(self):
        """Resident, of the master and its worker together."""
        pages = (Path(f"/proc/{pid}/statm").read_text().split()[1] for pid in self._processes())
        return sum(map(int, pages)) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self):
        stats = (
            Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2] for pid in self._processes()
        )
        return sum(int(ticks) for each in stats for ticks in each.split()[11:13]) / os.sysconf(
            "SC_CLK_TCK"
        )


def _new_database(cluster):
    if cluster is None:
        return ""
    name = f"bench_{uuid.uuid4().hex}"
    with psycopg.connect(cluster.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{cluster.url.rpartition('/')[0]}/{name}"


@contextmanager
def stage(cluster, *, campaigns=1, phones=6, turns=20, worlds=False, checkout=HERE):
    with tempfile.TemporaryDirectory(prefix="grindstone-bench-") as folder:
        environment = {
            "GRINDSTONE_DATA": folder,
            "GRINDSTONE_BACKUPS": "off",
            "DATABASE_URL": _new_database(cluster),
            "DJANGO_SETTINGS_MODULE": "tests.bench.settings",
        }
        seed = [checkout.python, "-m", "tests.bench.seed", *map(str, (campaigns, phones, turns))]
        seed += ["1"] if worlds else []
        seeded = json.loads(
            subprocess.check_output(seed, env=os.environ | environment, cwd=checkout.folder)
        )
        command = [checkout.python, str(checkout.folder / "manage.py")]
        with Server(environment, command=command) as server:
            yield Stage(server, seeded)
