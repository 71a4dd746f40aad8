"""Keeps what a release stores and offers, for later releases to be held to."""

import gzip
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.postgres import Cluster, programs
from tests.server import surroundings

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def run(script, argument, database=None):
    environment = {
        "DJANGO_SETTINGS_MODULE": "tests.settings",
        "PYTHONPATH": ROOT,
        "DATABASE_URL": database,
    }
    command = [sys.executable, "-B", "-P", HERE / script, argument]
    subprocess.run(command, cwd=ROOT, env=surroundings(environment), check=True)


def main():
    folder = HERE / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    if folder.exists():
        sys.exit(f"{folder} exists. Set a new version in pyproject.toml, or delete that folder.")
    folder.mkdir()
    run("interface.py", folder / "interface.txt")
    run("play.py", folder)
    with Cluster() as cluster:
        run("play.py", folder, cluster.url)
        sql = subprocess.check_output([programs() / "pg_dump", "--no-owner", cluster.url])
    (folder / "postgres.sql.gz").write_bytes(gzip.compress(sql, mtime=0))
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
