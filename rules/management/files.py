"""What the commands that check a file share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from django.core.management.base import CommandError, OutputWrapper

from rules.engine.errors import Refusal
from rules.importers import MAX_BYTES, decode

_Found = TypeVar("_Found")


def read_file(path: Path, read: Callable[[str, str], _Found]) -> _Found:
    """`read` gets its text and its name."""
    try:
        with path.open("rb") as file:
            return read(decode(file.read(MAX_BYTES + 1)), path.stem)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise CommandError(f"{path}: {refusal}") from None


def printable(text: str, out: OutputWrapper) -> str:
    """Not every terminal has every letter."""
    encoding = out.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
