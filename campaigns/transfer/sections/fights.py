"""Encounters, and their creatures."""

from typing import Any

from campaigns import models
from campaigns.transfer.sections.base import state
from campaigns.transfer.values import LARGEST_INTEGER, flag, list_of, record, text, whole
from rules.engine.creatures import MAX_ATTACK_DICE, MAX_ATTACK_SIDES, MAX_ATTACKS
from rules.engine.errors import Refusal

_MAX_REVEALED = 1000
_attack = record(
    {
        "name": text(None),
        "dice": list_of(whole(1, MAX_ATTACK_SIDES), 1, MAX_ATTACK_DICE),
        "blast": flag,
        "ignores_armor": flag,
    }
)


def struck(value: Any) -> Any:
    if len(list_of(whole(0, LARGEST_INTEGER), 0, 3)(value)) not in (0, 3):
        raise Refusal("it must be empty, or list a turn, the damage taken and a save die.")
    return value


STATE = (
    state(
        "encounters",
        models.Encounter,
        shapes={"revealed": list_of(text(None), 0, _MAX_REVEALED)},
    ),
    state(
        "bands",
        models.Band,
        shapes={"attacks": list_of(_attack, 0, MAX_ATTACKS)},
    ),
    state(
        "foes",
        models.Foe,
        shapes={"struck": struck},
    ),
)
