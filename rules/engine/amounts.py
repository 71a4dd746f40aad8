"""How people write how many and how much: "3", "three", "1,200", "15 gold pieces"."""

import re

_NAMES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_WORDS = (
    {"half a dozen": 6, "a dozen": 12, "two dozen": 24, "a pair of": 2, "a couple of": 2}
    | {word: n for n, word in enumerate(_NAMES.split(), 1)}
    | {"thirty": 30, "forty": 40, "fifty": 50, "a hundred": 100, "a": 1, "an": 1}
)

# Patterns, for a reader to put into its own. None has a group, and all want `re.IGNORECASE`.
NUMBER = r"(?:[0-9]{1,3}(?:[,.][0-9]{3}){1,4}(?![0-9])|[0-9]{1,15}+)"
IN_WORDS = rf"(?:{'|'.join(_WORDS)})\b"
AMOUNT = rf"(?:{NUMBER}|{IN_WORDS})"
COINS = r"(?:gp|gold(?: pieces?| coins?)?|coins?)"
# After one of these, a number counts nothing.
MEASURE = (
    r"(?:ft|feet|foot|m|meters?|metres?|yards?|miles?|lbs?|pounds?|inch(?:es)?"
    r"|hours?|days?|weeks?|years?|leagues?|handed|headed|sided)\b"
)


def number(written: str) -> int:
    """Of text that matches `AMOUNT`."""
    return _WORDS.get(written.casefold()) or int(re.sub(r"\D", "", written) or 1)
