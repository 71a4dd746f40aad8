"""The files of an upload, with those inside its zips."""

import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import PurePosixPath

from rules.engine.errors import Refusal
from rules.importers.source import one_line, printable

MAX_BYTES = 150 * 2**20
MAX_UNPACKED = 300 * 2**20
MAX_FILES = 20_000

_UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError)
# `zipfile` raises RuntimeError for a password, or for a method that it lacks.
_LOCKED = RuntimeError


def unpacked(uploads: Iterable[tuple[str, bytes]]) -> dict[PurePosixPath, bytes]:
    """Without what a system or an editor keeps for itself, such as `.obsidian`."""
    files: dict[PurePosixPath, bytes] = {}
    for name, data in uploads:
        room = MAX_UNPACKED - sum(map(len, files.values()))
        is_zip = name.lower().endswith(".zip")
        for written, content in _members(name, data, room) if is_zip else [(name, data)]:
            plain = unicodedata.normalize("NFC", one_line(printable(written))).replace("\\", "/")
            path = PurePosixPath(plain)
            if not any(part.startswith((".", "__MACOSX")) for part in path.parts):
                files[path] = content
    return files


def _members(name: str, data: bytes, room: int) -> Iterator[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(BytesIO(data), metadata_encoding="utf-8") as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            if len(members) > MAX_FILES:
                raise Refusal(f"{name} holds more than {MAX_FILES:,} files. Split it up.")
            if sum(each.file_size for each in members) > room:
                raise Refusal(f"Unpacked, {name} is larger than 300 MB. Split it up.")
            for each in members:
                with archive.open(each) as member:
                    yield each.filename, member.read(each.file_size)
    except UnicodeDecodeError:
        raise Refusal(f"The names in {name} are not UTF-8. Zip the folder again.") from None
    except _LOCKED:
        raise Refusal(f"{name} has a password, or is packed in an unusual way.") from None
    except _UNREADABLE:
        raise Refusal(f"{name} is damaged, or is not a zip.") from None
