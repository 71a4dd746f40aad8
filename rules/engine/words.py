"""Small pieces of English for the sentences that results are told in."""

import re
from collections.abc import Iterable, Sequence

_SINGULARS = (
    ("(wol|dwar|el|hal|cal|scar|loa)ves", r"\1f"),
    ("(kni|wi)ves", r"\1fe"),
    ("(thie)ves", r"\1f"),
    (r"(?<!\bo)(?<!speci)(m)en", r"\1an"),
    (r"\b(m|l)ice", r"\1ouse"),
    (r"(zomb|pix|selk|kelp|brown|faer|nix|\bp|\bt)ies", r"\1ie"),
    ("ies", "y"),
    ("(ch|sh|ss|[^a]x)es", r"\1"),
    ("([^su])s", r"\1"),
)


def singular(name: str) -> str:
    """Of "gray wolves" and "coils of rope"."""
    head, of, tail = name.partition(" of ")
    for plural, one in _SINGULARS:
        changed, found = re.subn(f"(?i){plural}$", one, head)
        if found:
            return changed + of + tail
    return name


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice_count(number: int) -> str:
    return count(number, "die", "dice")


def pool_size(dice: int) -> str:
    """What an action roll throws."""
    return dice_count(dice) if dice > 0 else "no dice, the lower of two"


def listed(names: Iterable[str]) -> str:
    """Names joined as in a sentence: Bram, Tam and Wren."""
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def some(names: Sequence[str], most: int = 10) -> str:
    """The first few of what may be thousands: Bram, Tam and 40 more."""
    more = len(names) - most
    return listed([*names[:most], f"{more:,} more"] if more > 0 else names)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def the(name: str) -> str:
    return name if re.match(r"(?i)(the|an?|\S+[’']s) ", name) else f"the {name}"


def sentence(text: str) -> str:
    text = text.strip()
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."


def duration(seconds: int) -> str:
    """The two largest units of a stretch of game time: "2 h 20 min"."""
    parts = []
    if seconds >= 3_600:
        # A fight's few seconds are nothing beside hours.
        seconds -= seconds % 60
    for unit, size in (("d", 86_400), ("h", 3_600), ("min", 60), ("s", 1)):
        amount, seconds = divmod(seconds, size)
        if amount:
            parts.append(f"{amount} {unit}")
    return " ".join(parts[:2]) or "0 min"


def excerpt(text: str, length: int = 40) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def steps(number: int, step: str) -> str:
    """So many turns or watches."""
    return count(number, step, "watches" if step == "watch" else "")
