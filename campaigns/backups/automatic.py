"""The backups that nobody asks for: the daily ones, and the one before an upgrade."""

import fcntl
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaigns.backups import copying, postgresql
from rules.engine.errors import Refusal

DAILY, WEEKLY = 7, 8
# Whatever their days, so that a restart after a mishap does not replace the backup from before it.
_LATEST = 3

# Only a file with such a name is ever deleted. It ends with a digest of what it holds.
_NAME = re.compile(r"automatic-(\d{8}-\d{6})-([0-9a-f]{16})\.(sqlite3|dump|zip)")
_TIME = "%Y%m%d-%H%M%S"


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    made_at: datetime
    digest: str


def kept(folder: Path) -> list[Backup]:
    """The newest first."""
    found = [
        Backup(path, datetime.strptime(match[1], _TIME).replace(tzinfo=UTC), match[2])
        for path in folder.glob("automatic-*")
        if (match := _NAME.fullmatch(path.name))
    ]
    return sorted(found, key=lambda it: (it.made_at, it.path.stat().st_mtime_ns), reverse=True)


def back_up_if_changed(folder: Path) -> Path | None:
    """Returns the new file, or None if the last one holds just the same."""
    with copying.explained(f"No backup was made in {folder}"):
        # Not its parents, which may be on a drive that is not plugged in.
        folder.mkdir(mode=0o700, exist_ok=True)
        with (folder / ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            made = _make(folder)
            # A clock that was set back makes the new one look old.
            for backup in _outdated(kept(folder)):
                if backup.path != made:
                    backup.path.unlink()
    return made


def _make(folder: Path) -> Path | None:
    suffix, write = _method()
    _clear_unfinished(folder, "automatic")
    with copying.unfinished(folder, "automatic") as partial:
        digest = write(partial)[:16]
        if any(last.digest == digest for last in kept(folder)[:1]):
            return None
        name = f"automatic-{timezone.now():{_TIME}}-{digest}.{suffix}"
        return copying.finish(partial, folder / name)


def _method() -> tuple[str, Callable[[Path], str]]:
    if connection.vendor == "sqlite":
        return "sqlite3", copying.checked_copy
    if postgresql.why_no_dump():
        return "zip", postgresql.export_campaigns
    return "dump", postgresql.dump


def _outdated(backups: list[Backup]) -> list[Backup]:
    """Days and weeks with no backup do not count, so a long break deletes nothing."""
    # Exports hold less than a dump does, so each kind is counted by itself.
    wanted = set(backups[:_LATEST])
    for suffix in {each.path.suffix for each in backups}:
        alike = [each for each in backups if each.path.suffix == suffix]
        for period, count in (("%F", DAILY), ("%G-%V", WEEKLY)):
            last_of = {f"{each.made_at:{period}}": each for each in reversed(alike)}
            wanted.update(list(last_of.values())[-count:])
    return [each for each in backups if each not in wanted]


def _clear_unfinished(folder: Path, prefix: str) -> None:
    """What a killed process left. The caller's lock keeps out any that is still writing."""
    for path in folder.glob(f".{prefix}-*.partial*"):
        path.unlink()


def before_upgrade() -> str:
    """Keep the database as it is in the data folder. Returns what to tell the admin."""
    folder, prefix = settings.DATA_DIR, "before-upgrade"
    _clear_unfinished(folder, prefix)
    if connection.vendor == "sqlite":
        return f"The old one is kept as {copying.back_up(folder, prefix)}"
    obstacle = postgresql.why_no_dump()
    suffix, write = ("sql", postgresql.copy_rows) if obstacle else ("dump", postgresql.dump)
    try:
        with copying.unfinished(folder, prefix) as partial:
            write(partial)
            copy = copying.finish(partial, copying.dated(folder, prefix, suffix))
    except Refusal as refusal:
        raise Refusal(f"No backup was made in {folder}: {refusal}") from refusal
    if obstacle:
        return f"{obstacle} So only the old one’s rows are kept, as {copy}"
    return f"The old one is kept as {copy}"
