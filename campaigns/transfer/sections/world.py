"""Sites, places, exits, pages and pictures."""

import re
from base64 import b64decode
from contextlib import suppress
from typing import Any

from campaigns import models
from campaigns.transfer.sections.base import NewId, Section, state
from campaigns.transfer.values import flag, list_of, local_id, record, text, whole
from rules.engine.errors import Refusal
from rules.engine.world import writing
from rules.importers.world.draft import MAX_BENDS, MAX_COORDINATE, MAX_OFFERS

_LINKED: dict[str, type[models.State]] = {
    "page": models.Page,
    "site": models.Site,
    "place": models.Place,
    "character": models.Character,
}
_REF = re.compile(r"(?:[a-z]++:[0-9]++)?")
_coordinate = whole(-MAX_COORDINATE, MAX_COORDINATE)
_score = whole(0, 999)
_survivors = record(
    {
        "name": text(100),
        "line": text(None),
        "notes": text(30_000),
        "since": whole(0, 10**15),
        "foes": list_of(
            record({"name": text(110), "guard": _score, "save1": _score}), 1, models.Foe.LIMIT
        ),
    }
)


def _shape(value: Any) -> Any:
    if len(list_of(whole(0, 9999), 0, 3)(value)) not in (0, 3):
        raise Refusal("it must be empty, or list a width, a depth and 0 or 1.")
    return value


def _pin(value: Any) -> Any:
    if len(list_of(whole(0, 1000), 0, 2)(value)) == 1:
        raise Refusal("it must be empty, or list two numbers.")
    return value


def _links(value: Any) -> Any:
    if not isinstance(value, dict) or len(value) > writing.MAX_LINKS:
        raise Refusal(f"it must be an object of up to {writing.MAX_LINKS:,} names.")
    if not all(_REF.fullmatch(text(30)(ref)) for ref in value.values()):
        raise Refusal("each link must be blank, or like “page:12”.")
    return {text(1000)(name): ref for name, ref in value.items()}


def _renumber_links(links: dict[str, str], new_id: NewId) -> dict[str, str]:
    """A table or a creature is found again by its name."""
    parts = ((name, *ref.partition(":")[::2]) for name, ref in links.items())
    return {
        name: f"{kind}:{new_id(_LINKED[kind], int(pk))}" if kind in _LINKED else ""
        for name, kind, pk in parts
    }


def _renumber_readers(ids: list[int], new_id: NewId) -> list[int]:
    return [new_id(models.Character, pk) for pk in ids]


def _wounds(value: Any) -> Any:
    lost = {"guard": _score, "save1": _score, "dead": flag, "since": whole(0, 10**15)}
    return value if value == {} else record(lost)(value)


def _webp(value: Any) -> bytes:
    with suppress(ValueError):
        if (data := b64decode(text(None)(value), validate=True))[8:12] == b"WEBP":
            return data
    raise Refusal("it must be a WebP picture, in Base64.")


_LINKS = {"links": _renumber_links}
STATE = (
    state("sites", models.Site, shapes={"links": _links}, ids_inside=_LINKS),
    state(
        "places",
        models.Place,
        shapes={
            "shape": _shape,
            "pin": _pin,
            "links": _links,
            "used": list_of(text(None), 0, 2 * MAX_OFFERS),
            "survivors": list_of(_survivors, 0, MAX_OFFERS),
        },
        ids_inside=_LINKS,
    ),
    state("exits", models.Exit, shapes={"path": list_of(list_of(_coordinate, 2, 2), 0, MAX_BENDS)}),
    state("groups", models.Group),
    state(
        "pages",
        models.Page,
        shapes={"links": _links, "readers": list_of(local_id, 0, 1000), "wounds": _wounds},
        ids_inside=_LINKS | {"readers": _renumber_readers},
    ),
)
PICTURES = Section(
    "pictures", models.Picture, left_out="id campaign", shapes={"large": _webp, "small": _webp}
)
