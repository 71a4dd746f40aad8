"""Sites, places and exits."""

from typing import Any

from campaigns import models
from campaigns.transfer.sections.base import state
from campaigns.transfer.values import list_of, record, text, whole
from rules.engine.errors import Refusal
from rules.importers.world.draft import MAX_BENDS, MAX_COORDINATE, MAX_OFFERS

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


STATE = (
    state("sites", models.Site),
    state(
        "places",
        models.Place,
        shapes={
            "shape": _shape,
            "used": list_of(text(None), 0, 2 * MAX_OFFERS),
            "survivors": list_of(_survivors, 0, MAX_OFFERS),
        },
    ),
    state("exits", models.Exit, shapes={"path": list_of(list_of(_coordinate, 2, 2), 0, MAX_BENDS)}),
    state("groups", models.Group),
)
