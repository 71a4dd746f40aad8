"""Keeps what a release stores and offers, for later releases to be held to.

`make release` runs it on this checkout. For another, which needs a .venv of its own:
python -m tests.releases.make CHECKOUT
"""

import gzip
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.postgres import Cluster, programs
from tests.server import surroundings

HERE = Path(__file__).resolve().parent


def run(checkout, script, argument, database=None):
    environment = {
        "DJANGO_SETTINGS_MODULE": "tests.settings",
        "PYTHONPATH": checkout,
        "DATABASE_URL": database,
    }
    command = [checkout / ".venv/bin/python", "-B", "-P", HERE / script, argument]
    subprocess.run(command, cwd=checkout, env=surroundings(environment), check=True)


def main(checkout=HERE.parents[1]):
    checkout = Path(checkout).resolve()
    folder = HERE / tomllib.loads((checkout / "pyproject.toml").read_text())["project"]["version"]
    if folder.exists():
        sys.exit(f"{folder} exists. Set a new version in pyproject.toml, or delete that folder.")
    folder.mkdir()
    run(checkout, "interface.py", folder / "interface.txt")
    run(checkout, "play.py", folder)
    with Cluster() as cluster:
        run(checkout, "play.py", folder, cluster.url)
        sql = subprocess.check_output([programs() / "pg_dump", "--no-owner", cluster.url])
    (folder / "postgres.sql.gz").write_bytes(gzip.compress(sql, mtime=0))
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main(*sys.argv[1:])
