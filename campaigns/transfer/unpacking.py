"""From an upload to the JSON of a campaign, or to a sentence that says what the file is instead."""

import gzip
import io
import json
import re
import zlib
from typing import Any

from campaigns.transfer.sections import FORMAT, VERSION, Record
from rules.engine.errors import Refusal
from rules.importers import json_file

MAX_BYTES = 150 * 1024 * 1024
# A longer export is gzipped.
MAX_PLAIN = 50 * 1024 * 1024
MAX_UNPACKED = 250 * 1024 * 1024
# Several times what 50 MB of an export holds. Each costs far more memory than its two bytes.
MAX_BRACKETS = 3_000_000
_LONG_BYTES = 500_000
_GZIP = b"\x1f\x8b"

TOO_BIG = "This file is larger than 150 MB. Compress it with gzip, and import the .json.gz file."
_TOO_BIG_UNPACKED = "Unpacked, this file is larger than 250 MB, the most that can be imported."
_CUT_SHORT = "This file stops in the middle: it was cut short. Export or download it again."
_TOO_NESTED = "This JSON has more lists, or deeper ones, than any campaign’s file."


def is_long(data: bytes) -> bool:
    """Whether importing it could hold up other tables."""
    return len(data) > _LONG_BYTES or data.startswith(_GZIP)


def open_file(data: bytes) -> Record:
    text = _decode(data)
    if not text.strip():
        raise Refusal("This file is empty.")
    if not json_file.is_json(text):
        raise Refusal(
            "This is not a campaign’s file, which is JSON. "
            "If it holds a table, import it on the Tables page."
        )
    document = _parse(text)
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Refusal("This file’s “version” must be a whole number, from 1 up.")
    if version > VERSION:
        raise Refusal(
            f"This file is from a newer Grindstone: its format is version {version}, and this "
            f"server reads up to version {VERSION}. Upgrade Grindstone, then import it again."
        )
    return document


def _decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Refusal(TOO_BIG)
    if data.startswith(_GZIP):
        data = _unpack(data)
    if data.startswith(b"SQLite format 3"):
        raise Refusal("This is a backup of a whole server. Use “grindstone restore” for it.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            raise Refusal(_CUT_SHORT) from None
        raise Refusal("This is not UTF-8 text. If you edited it, save it as UTF-8.") from None


def _unpack(data: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED + 1)
    except EOFError:
        raise Refusal(_CUT_SHORT) from None
    except (gzip.BadGzipFile, zlib.error):
        raise Refusal("This compressed file is damaged. Export or download it again.") from None
    if len(unpacked) > MAX_UNPACKED:
        raise Refusal(_TOO_BIG_UNPACKED)
    return unpacked


def _parse(text: str) -> Record:
    if text.count("[") + text.count("{") > MAX_BRACKETS * max(1, len(text) / MAX_PLAIN):
        raise Refusal(_TOO_NESTED)
    start = len(text) - len(text.lstrip())
    try:
        # Foundry's tables can hold raw control characters, or come one to a line. Read far
        # enough to say that it is a table.
        document, end = json.JSONDecoder(strict=False).raw_decode(text, start)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or not re.search(r"[}\]]", text[error.pos :]):
            raise Refusal(_CUT_SHORT) from None
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"The JSON is broken at {where}: {error.msg}.") from None
    except RecursionError:
        raise Refusal(_TOO_NESTED) from None
    except ValueError:
        raise Refusal("A number in this file has thousands of digits.") from None
    if not (isinstance(document, dict) and document.get("format") == FORMAT):
        raise Refusal(_what_else(document))
    if text[end:].strip():
        line = text.count("\n", 0, end) + 1
        raise Refusal(f"The campaign ends on line {line}, but more follows. Remove the rest.")
    return document


def _what_else(document: Any) -> str:
    first = document[0] if isinstance(document, list) and document else document
    if json_file.is_table(first):
        return "This is a table, not a campaign. Import it on the Tables page."
    if json_file.is_character(first):
        return "This is a character, not a campaign. Import it on a campaign’s Party page."
    return f"This JSON is not a Grindstone campaign: its “format” is not “{FORMAT}”."
