"""Cells that a spreadsheet shows as written, and neither runs as a formula nor makes a date of."""

import re

MONTH = (
    r"(?:jan(?:uary?|v)?|f[eé](?:b(?:ruary?)?|vr?)|m(?:ar(?:ch|s|z)?|ärz?|rz)|a[pvb]r(?:il)?|ma[yig]"
    r"|ju(?:n[ei]?|l[yi]?|in|il)|aug(?:ust)?|sep(?:t(?:ember)?)?|o[ck]t(?:ober)?|nov(?:ember)?"
    r"|d[eé][cz](?:ember)?|ene|gen|giu|lug|ago|août|set|ott|dic)\.?"
)
_GAP = r"[-/.,\s]*+"
_DATE_OR_TIME = (
    rf"\d++(?>(?:\s*+[-/:]\s*+\d++)+)(?:[\s.]\d[:\d]*+)?(?:\s*+[ap]m?)?|\d++\s*+[ap]m|\d++ [ap]"
    rf"|\d++\.\d++\.\d*+|\d++ \d++/\d++|\d++{_GAP}{MONTH}(?:{_GAP}\d++)?|{MONTH}(?>(?:{_GAP}\d++)+)"
)
# Apostrophes in front count too, or reading back could not tell ours from the writer's.
_RISKY = re.compile(
    rf"'*+(?:[\t\r\n]|\s*+(?:[=+\-@＝＋－＠]|(?:{_DATE_OR_TIME})\s*+$))", re.IGNORECASE
)


def as_text(cell: str) -> str:
    """For text that people wrote. Write real numbers as they are, so that they can be summed."""
    return f"'{cell}" if _RISKY.match(cell) else cell


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell.removeprefix("'") if _RISKY.match(cell) else cell
