"""The directions in an exit's label. On a map, y grows southward."""

import re

STEPS = {
    "northeast": (1, -1),
    "northwest": (-1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
    "north": (0, -1),
    "south": (0, 1),
    "east": (1, 0),
    "west": (-1, 0),
}
NAMES = {step: name for name, step in STEPS.items()}

_SHORT = {"".join(re.findall("n(?=or)|s(?=ou)|e(?=as)|w", name)).upper(): name for name in STEPS}
_WORD = re.compile(
    r"\b(?:((?i:(?:north|south)[- ]?(?:east|west)|north|south|east|west))(?i:ern|wards?)?"
    r"|([NS][EW]|[NSEW]))\b(?![’'])"
)
_UP_OR_DOWN = re.compile(r"\b(?:up|down)\b")


def named_in(text: str) -> str:
    """The first direction that it names, or nothing."""
    found = _WORD.search(text)
    return _name(found) if found else ""


def reverse(label: str) -> str:
    """The same way, from its other end: the "north stair down" is the "south stair up"."""

    def opposite(found: re.Match[str]) -> str:
        x, y = STEPS[_name(found)]
        return NAMES[-x, -y]

    turned = _WORD.sub(opposite, label)
    return _UP_OR_DOWN.sub(lambda found: "down" if found[0] == "up" else "up", turned)


def _name(found: re.Match[str]) -> str:
    return re.sub("[- ]", "", found[1].lower()) if found[1] else _SHORT[found[2]]
