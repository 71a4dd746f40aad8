"""A backup is checked and upgraded in a scratch copy. Only then is the live database touched."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, Error, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Max

from campaigns import failures
from campaigns.backups.copying import back_up, connect, explained, is_sound, live_file
from campaigns.models import Campaign
from rules.engine.errors import Refusal

# More changes than a table can make while a restore runs.
LEAP = 10_000


@dataclass(frozen=True, slots=True)
class Restored:
    # What was replaced, unless there was no database yet.
    kept: Path | None
    upgraded: bool
    # Its sessions were signed with another secret key, so nobody in them is recognized.
    other_key: bool


def restore(backup: Path) -> Restored:
    live = live_file()
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
        scratch = Path(folder) / "backup.sqlite3"
        with explained(f"{backup} cannot be restored"):
            if live.exists() and backup.samefile(live):
                raise Refusal(f"{backup} is the live database itself, not a backup of it.")
            _stage(backup, scratch)
        latest = _latest_revision(live)
        with _as_database(scratch):
            try:
                upgraded = _upgrade(backup)
                _outdate_open_pages(latest)
                other_key = _signed_with_another_key()
            except Error as error:
                raise Refusal(f"{backup} cannot be restored: {failures.reason(error)}") from error
        with explained(f"{live} is left as it was"):
            return Restored(_replace(live, scratch), upgraded, other_key)


def _stage(backup: Path, scratch: Path) -> None:
    with backup.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise Refusal(
                f"{backup} is not a backup, which is an SQLite database. "
                "A campaign’s .json file is imported on the Campaigns page."
            )
    # A copied data folder has its last changes beside it. Otherwise leave no files there.
    options = "mode=ro" if Path(f"{backup}-wal").exists() else "immutable=1"
    with connect(backup, options) as source, connect(scratch, "mode=rwc") as copy:
        try:
            source.backup(copy)
            sound = is_sound(copy)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            sound = False
        if not sound:
            raise Refusal(f"{backup} is damaged or cut short, so it was not restored.")


@contextmanager
def _as_database(path: Path) -> Iterator[None]:
    """For this thread. Not under an alias of its own: data migrations write to the default."""
    usual = connections[DEFAULT_DB_ALIAS]
    other = connections[DEFAULT_DB_ALIAS] = usual.copy()
    other.settings_dict["NAME"] = path
    try:
        yield
    finally:
        other.close()
        connections[DEFAULT_DB_ALIAS] = usual


def _upgrade(backup: Path) -> bool:
    executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
    applied = set(executor.loader.applied_migrations)
    if not any(app == Campaign._meta.app_label for app, _ in applied):
        raise Refusal(f"{backup} is an SQLite database, but not Grindstone’s.")
    if unknown := applied - set(executor.loader.disk_migrations):
        raise Refusal(
            f"{backup} is from a newer Grindstone (it has {'.'.join(min(unknown))}). "
            "Upgrade Grindstone, then restore it."
        )
    if behind := bool(executor.migration_plan(executor.loader.graph.leaf_nodes())):
        call_command("migrate", interactive=False, verbosity=0)
    return behind


def _latest_revision(live: Path) -> int:
    # A database that is missing or damaged is the best reason to restore.
    with suppress(sqlite3.Error), connect(live) as database:
        query = f"SELECT max(revision) FROM {Campaign._meta.db_table}"
        return int(database.execute(query).fetchone()[0] or 0)
    return 0


def _outdate_open_pages(latest: int) -> None:
    """With a revision that none has seen, each redraws, is authorized anew, and cannot play on."""
    past = max(latest, Campaign.objects.aggregate(top=Max("revision", default=0))["top"]) + LEAP
    Campaign.objects.update(revision=past, gm_revision=past, access_revision=past)


def _signed_with_another_key() -> bool:
    if session := Session.objects.order_by("expire_date").last():
        try:
            signing.Signer(salt=SessionStore().key_salt).unsign(session.session_data)
        except signing.BadSignature:
            return True
    return False


def _replace(live: Path, scratch: Path) -> Path | None:
    kept, existed = None, live.exists()

    def keep(status: int, remaining: int, total: int) -> None:
        # From the first page on, writers wait and readers still see the old database. So the copy
        # made here misses nothing, and if it fails the restore is rolled back.
        nonlocal kept
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Refusal("The database is too busy, so nothing was restored. Try again.")
        if existed and kept is None:
            kept = back_up(prefix="before-restore")

    with connect(scratch) as source, connect(live, "mode=rwc") as target:
        try:
            target.execute("PRAGMA journal_mode=WAL")
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            raise Refusal(
                f"{live} is too damaged to open ({error}). Stop the server, move that file and "
                "any -wal and -shm beside it to another folder, and restore again."
            ) from error
        source.backup(target, pages=1, progress=keep)
    return kept
