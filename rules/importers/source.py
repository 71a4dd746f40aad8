"""From an upload or a paste to text that every reader, and either database, can take."""

import re
from typing import NamedTuple

from rules.engine.errors import Refusal

MAX_BYTES = 2 * 1024 * 1024
MAX_LINES = 50_000

_TOO_BIG = "This is larger than 2 MB, the most that can be imported at once. Split it up."
_NOT_TEXT = (
    "This is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, as “CSV UTF-8”), "
    "or copy its contents and paste them."
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_FENCED = re.compile(r"\A(\s*+)```\w*+(\n.*\n)```\s*+\Z", re.DOTALL)


class Line(NamedTuple):
    number: int
    text: str


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Refusal(_TOO_BIG)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None


def prepare(text: str) -> str:
    """The text with plain line ends, and without what a chat or an editor wrapped it in."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise Refusal(_TOO_BIG)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("```") == 2:
        text = _FENCED.sub(r"\1\2", text)
    if not text.strip():
        raise Refusal("This is empty, so there is nothing to import.")
    return text


def lines(text: str) -> list[Line]:
    """The lines that hold something, numbered as an editor shows them."""
    if (nul := text.find("\x00")) >= 0:
        number = text.count("\n", 0, nul) + 1
        raise Refusal(f"Line {number} holds a NUL character. {_NOT_TEXT}")
    if text.count("\n") > MAX_LINES:
        raise Refusal(f"This has more than {MAX_LINES:,} lines. Split it up.")
    numbered = enumerate(printable(text).split("\n"), 1)
    return [Line(number, line.rstrip()) for number, line in numbered if line.strip()]


def printable(text: str) -> str:
    """With a space for each character that a terminal would obey or a database refuse."""
    return _UNPRINTABLE.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())
