"""Says in one line what went wrong with the database or the disk."""

import errno

# SQLite reports a quota, a limit on a file's size, or no room for its index as a failed write.
_SQLITE = {"SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_SHMOPEN"}
_POSTGRESQL = "53100"
_SYSTEM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def is_full_disk(error: BaseException) -> bool:
    # Django wraps the driver's error, which has the code.
    return any(
        getattr(each, "sqlite_errorname", None) in _SQLITE
        or getattr(each, "sqlstate", None) == _POSTGRESQL
        or getattr(each, "errno", None) in _SYSTEM
        for each in (error, error.__cause__)
    )


def reason(error: BaseException) -> str:
    words = " ".join(str(getattr(error, "strerror", None) or error).split()).rstrip(".")
    advice = " The disk seems to be full: free some space." if is_full_disk(error) else ""
    return f"{words}.{advice}"


def describe(error: BaseException) -> str:
    what = (
        "A file cannot be written" if isinstance(error, OSError) else "The database cannot be used"
    )
    return f"{what}: {reason(error)}"
