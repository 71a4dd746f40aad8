import logging
import re

_SECRET_LINK = re.compile(r"(/(?:join|display|setup|welcome)/)[^/\s]+")


class HideLinks(logging.Filter):
    """Django logs the path of each failed request, and some paths are as good as a password."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _SECRET_LINK.sub(r"\1…", record.getMessage()), None
        return True
