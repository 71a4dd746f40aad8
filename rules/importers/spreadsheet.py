"""Cells that a spreadsheet shows as written, and neither runs as a formula nor makes a date of."""

import re

# Apostrophes in front count too, or reading back could not tell ours from the writer's.
_RISKY = re.compile(r"'*+(?:[\t\r\n]|\s*+[=+\-@＝＋－＠]|\d++[-/]\d[-/\d]*+$)")


def as_text(cell: str) -> str:
    """For text that people wrote. Write real numbers as they are, so that they can be summed."""
    return f"'{cell}" if _RISKY.match(cell) else cell


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell.removeprefix("'") if _RISKY.match(cell) else cell
