"""The journal."""

from typing import Any

from campaigns import models
from campaigns.transfer.sections.base import Section
from campaigns.transfer.values import Record, list_of, text, whole
from rules.engine.errors import Refusal

_MAX_VALUES = 40
_MAX_LISTED = 3000


def _value(value: Any) -> Any:
    if isinstance(value, list):
        return list_of(_scalar, 0, _MAX_LISTED)(value)
    return _scalar(value)


def _scalar(value: Any) -> Any:
    if value is None or isinstance(value, bool):
        return value
    return whole(-(10**15), 10**15)(value) if isinstance(value, int) else text(None)(value)


def _values(values: Any) -> Record:
    if not isinstance(values, dict) or len(values) > _MAX_VALUES:
        raise Refusal(f"it must be an object of up to {_MAX_VALUES} names and numbers.")
    return {text(40)(name): _value(value) for name, value in values.items()}


ENTRIES = Section(
    "entries",
    models.Entry,
    # These name the server's rows, so undo and "Change" stop at an import.
    left_out="campaign changes replay key follow_up",
)
_EVENTS = Section(
    "events",
    models.Event,
    left_out="key",
    shapes={"values": _values},
)
HISTORY = (
    _EVENTS,
    Section("involvements", models.Involvement, left_out="id"),
    Section("session_ends", models.SessionEnd, left_out="id"),
)
