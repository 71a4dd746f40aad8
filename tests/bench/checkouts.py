"""The code that is measured: this checkout, or an earlier commit with its own dependencies."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Checkout:
    name: str
    folder: Path
    python: str


HERE = Checkout("this checkout", Path(__file__).parents[2], sys.executable)


@contextmanager
def checked_out(commit):
    with tempfile.TemporaryDirectory(prefix="grindstone-against-") as folder:
        files = subprocess.check_output(["git", "archive", commit], cwd=HERE.folder)
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        uv = Path(sys.executable).with_name("uv")
        command = [uv, "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable]
        subprocess.run(command, cwd=folder, env=os.environ | {"VIRTUAL_ENV": ""}, check=True)
        yield Checkout(commit, Path(folder), f"{folder}/.venv/bin/python")
