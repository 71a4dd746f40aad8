"""Runs `grindstone backup --automatic` after a start and then daily, and remembers a failure.

That is a process of its own, so it holds neither a server's interpreter lock nor its memory.
"""

import fcntl
import logging
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import NoReturn

from django.conf import settings

logger = logging.getLogger(__name__)

COMMAND = [sys.executable, "-m", "campaigns.site.cli", "backup", "--automatic"]
_HOUR = 60 * 60
_FAILURE_BYTES = 1000


def start() -> None:
    if settings.BACKUP_DIR:
        Thread(target=_keep_time, name="backups", daemon=True).start()


def _keep_time() -> NoReturn:
    with (settings.DATA_DIR / "backups.lock").open("w") as lock:
        # One worker of one server gets it. If that one ends, another takes over.
        fcntl.flock(lock, fcntl.LOCK_EX)
        while True:
            due = time.time() + (24 * _HOUR if run_once() else _HOUR)
            # By the wall clock: one long sleep would not count the time that a laptop is shut.
            while time.time() < due:
                time.sleep(60)


def run_once() -> bool:
    try:
        ended = subprocess.run(
            COMMAND, capture_output=True, text=True, cwd=Path(__file__).parents[2], timeout=_HOUR
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = str(error)
    else:
        if ended.returncode == 0:
            return True
        last_line = ended.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
        reason = last_line or "It was stopped before it was done. Memory may be short."
    logger.error("The automatic backup failed. %s", reason)
    record_failure(reason)
    return False


def record_failure(reason: str) -> None:
    """Written in place and always at one size, so that a full disk can be recorded too."""
    with suppress(OSError):
        _record().touch(0o600)
        with _record().open("r+b") as file:
            file.write(reason.encode()[:_FAILURE_BYTES].ljust(_FAILURE_BYTES))


def failure() -> str:
    """Why the last automatic backup failed. Empty if it did not."""
    if settings.BACKUP_DIR and _record().exists():
        return _record().read_text("utf-8", errors="ignore").strip()
    return ""


def _record() -> Path:
    return Path(settings.DATA_DIR, "backup-failure")
