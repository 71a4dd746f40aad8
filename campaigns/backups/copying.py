import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaigns import failures
from rules.engine.errors import Refusal

WAIT_SECONDS = 20


def live_file() -> Path:
    if connection.vendor != "sqlite":
        raise Refusal(
            "This server keeps its data in PostgreSQL. Back it up with pg_dump, and restore it "
            "with pg_restore: docs/backup.md has the commands."
        )
    return Path(connection.settings_dict["NAME"])


def connect(path: Path, options: str = "mode=rw") -> "closing[sqlite3.Connection]":
    """Unlike a plain path, this never makes a database where there was none."""
    address = f"{path.absolute().as_uri()}?{options}"
    return closing(sqlite3.connect(address, timeout=WAIT_SECONDS, isolation_level=None, uri=True))


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"{failure}: {failures.reason(error)}") from error


def back_up(target: Path | None = None, prefix: str = "grindstone") -> Path:
    """To a new file, or under a dated name into a folder. Returns the file."""
    live = live_file()
    if not live.exists():
        raise Refusal(f"There is nothing to back up: {live} does not exist.")
    with explained(f"No backup was made in {target or settings.DATA_DIR}"):
        if target is None:
            target = settings.DATA_DIR / "backups"
            target.mkdir(mode=0o700, exist_ok=True)
        if target.is_dir():
            target = dated(target, prefix, "sqlite3")
        elif target.exists():
            raise Refusal(f"{target} exists already, and a backup never replaces a file.")
        with unfinished(target.parent, prefix) as partial:
            _copy(partial)
            return finish(partial, target)


def dated(folder: Path, prefix: str, suffix: str) -> Path:
    stem = f"{prefix}-{timezone.now():%Y%m%d-%H%M%S}"
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    paths = (folder / f"{name}.{suffix}" for name in names)
    return next(path for path in paths if not path.exists())


@contextmanager
def unfinished(folder: Path, prefix: str) -> Iterator[Path]:
    """A file that only its owner can read. It is deleted unless `finish` gives it a name."""
    with NamedTemporaryFile(
        dir=folder, prefix=f".{prefix}-", suffix=".partial", delete=False
    ) as file:
        partial = Path(file.name)
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)


def finish(partial: Path, target: Path) -> Path:
    with partial.open("rb") as file:
        os.fsync(file.fileno())
    return partial.rename(target)


def _copy(target: Path) -> None:
    with connect(live_file()) as source, connect(target) as copy:
        # In one step it reads one instant, and holds up no writer.
        source.backup(copy)
        # One file, with no -wal to be left behind.
        copy.execute("PRAGMA journal_mode=DELETE")


def checked_copy(target: Path) -> str:
    """Copy, and check the copy as a restore would. Returns a digest of its contents."""
    _copy(target)
    with connect(target) as copy:
        if not is_sound(copy):
            raise Refusal("The database is damaged, so its copy was not kept. The older ones are.")
    with target.open("rb") as file:
        # Past the header, which counts transactions.
        file.seek(100)
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_sound(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",) and not (
        database.execute("PRAGMA foreign_key_check").fetchone()
    )
