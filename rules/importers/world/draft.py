"""A site as it was read, and its limits."""

from dataclasses import dataclass, field
from typing import Any

from rules.engine.errors import Refusal
from rules.engine.words import excerpt, some
from rules.engine.world import layout

# What a room is called that has no name of its own.
SHAPES = ROUND_ROOM, CORRIDOR, SMALL_ROOM, ROOM, HALL = (
    "Round room",
    "Corridor",
    "Small room",
    "Room",
    "Hall",
)

MAX_PLACES = 2000
MAX_EXITS = 10_000
MAX_KEY = 12
MAX_NAME = 100
MAX_LABEL = 80
MAX_STEPS = 200
MAX_WORDS = 50_000
MAX_OFFERS = 5000
MAX_NOTES = 200_000
MAX_COORDINATE = 1_000_000
MAX_BENDS = 100

TOO_MANY_PLACES = f"This has more than {MAX_PLACES:,} places, the most that a campaign can hold."


@dataclass
class PlaceDraft:
    key: str
    name: str
    players: str = ""
    gm: str = ""
    # Each of these three has a line for each thing.
    creatures: str = ""
    traps: str = ""
    loot: str = ""
    safe: bool = False
    environment: str = ""
    # Its middle on the map, and for a room that is drawn to scale its width, depth and roundness.
    point: tuple[int, int] | None = None
    shape: list[int] = field(default_factory=list)


@dataclass
class ExitDraft:
    origin: str
    # None where it leaves the site.
    target: str | None
    label: str = ""
    back_label: str = ""
    steps: int = 1
    # "turn" or "watch", or nothing for the site's own.
    step: str = ""
    one_way: bool = False
    shut: bool = False
    secret: bool = False
    # The corners of its corridor, from the origin on.
    path: list[list[int]] = field(default_factory=list)
    # The key and the site's name, where it leads into another site.
    beyond: tuple[str, str] | None = None
    # It was only inferred from a sentence.
    from_prose: bool = False


@dataclass
class SiteDraft:
    name: str = ""
    notes: str = ""
    step: str = "turn"
    environment: str = ""
    places: list[PlaceDraft] = field(default_factory=list)
    exits: list[ExitDraft] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def ends(self) -> dict[str, list[tuple[ExitDraft, str | None, str]]]:
        """By each place's key: its exits, each with where it leads and its label there."""
        ends: dict[str, list[tuple[ExitDraft, str | None, str]]] = {p.key: [] for p in self.places}
        for each in self.exits:
            ends[each.origin].append((each, each.target, each.label))
            if each.target is not None and not each.one_way:
                ends[each.target].append((each, each.origin, each.back_label))
        return ends

    def as_json(self) -> dict[str, Any]:
        ends, words = self.ends(), ("key", "name", "players", "gm", "safe")
        places = [
            {name: getattr(place, name) for name in words}
            | {name: getattr(place, name).splitlines() for name in ("creatures", "traps", "loot")}
            | {"exits": [_exit_as_json(*end) for end in ends[place.key]]}
            for place in self.places
        ]
        return {"name": self.name, "notes": self.notes, "places": places, "warnings": self.warnings}


def _exit_as_json(way: ExitDraft, to: str | None, label: str) -> dict[str, Any]:
    traits = ("secret", "shut", "one_way", "steps", "step")
    return {"to": to, "label": label} | {name: getattr(way, name) for name in traits}


def checked(site: SiteDraft) -> SiteDraft:
    """Names are cut to fit. Anything else that is too long is refused."""
    if len(site.places) > MAX_PLACES:
        raise Refusal(TOO_MANY_PLACES)
    if len(site.exits) > MAX_EXITS:
        raise Refusal(f"This has more than {MAX_EXITS:,} exits, the most that a campaign can hold.")
    _fit(site.notes, MAX_NOTES, "The text outside the places")
    site.name = excerpt(site.name, MAX_NAME)
    for place in site.places:
        if len(place.name) > MAX_NAME:
            place.gm, place.name = (
                f"{place.name}\n\n{place.gm}".strip(),
                excerpt(place.name, MAX_NAME),
            )
        _fit(max(place.players, place.gm, key=len), MAX_WORDS, f"Place {place.key}")
        for what in ("creatures", "traps", "loot"):
            _fit(getattr(place, what), MAX_OFFERS, f"The list of {what} in place {place.key}")
    for way in site.exits:
        way.label, way.back_label = (
            excerpt(way.label, MAX_LABEL),
            excerpt(way.back_label, MAX_LABEL),
        )
    first = site.places[0].key
    joined = layout.joined_to(first, ((w.origin, w.target) for w in site.exits if w.target))
    if apart := [each.key for each in site.places if each.key not in joined]:
        site.warnings.append(
            f"No way was found from {first} to {some(apart)}. You can add exits later."
        )
    return site


def _fit(text: str, most: int, what: str) -> None:
    if len(text) > most:
        raise Refusal(
            f"{what} has {len(text):,} characters, and {most:,} is the most. Split it up."
        )
