import logging
import re
from asyncio import CancelledError

_SECRET_LINK = re.compile(r"(/(?:join|display|setup|welcome)/)[^/\s]+")


class HideLinks(logging.Formatter):
    """Django logs the path of each failed request, and some paths are as good as a password."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_LINK.sub(r"\1…", super().format(record))


class BriefRefusals(logging.Filter):
    """A request that was rightly turned away is worth a line, and not a traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if 400 <= getattr(record, "status_code", 0) < 500:
            record.exc_info = None
        return True


def worth_logging(record: logging.LogRecord) -> bool:
    """From Python 3.14, asyncio reports each request that a browser drops midway as an error."""
    return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))
