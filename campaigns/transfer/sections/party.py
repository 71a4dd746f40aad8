"""Characters and their items."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from campaigns import models
from campaigns.models.characters import MAX_RATING
from campaigns.transfer.sections.base import state
from campaigns.transfer.sections.fights import struck
from campaigns.transfer.values import (
    Record,
    list_of,
    local_id,
    optional,
    quoted,
    record,
    text,
    whole,
)
from rules.engine.conditions import MAX_CONDITION_LENGTH
from rules.engine.errors import Refusal

# More than can be typed in, since each environment's Grind adds its own.
MAX_CONDITIONS = 300


def _breather_action(value: Any) -> str:
    action: str = text(len("clear:") + MAX_CONDITION_LENGTH)(value)
    if not re.fullmatch(r"|other|clear:.+|repair:[0-9]+", action):
        raise Refusal(f"{quoted(action)} is not a breather action.")
    return action


_choices = record({"ration": optional(local_id), "action": _breather_action, "other": text(200)})

_CHARACTERS = state(
    "characters",
    models.Character,
    shapes={
        "conditions": list_of(text(MAX_CONDITION_LENGTH, blank=False), 0, MAX_CONDITIONS),
        "struck": struck,
        "ratings": list_of(whole(0, MAX_RATING), 12, 12),
        "plan": lambda plan: {} if plan == {} else _choices(plan),
    },
    ids_inside={"plan": lambda plan, new: renumber_plan(plan, partial(new, models.Item))},
)
_ITEMS = state(
    "items",
    models.Item,
    check=lambda item: item.archived or item.clean(),
)
_WARES = state(
    "wares",
    models.Ware,
    check=models.Ware.clean,
)
STATE = (_CHARACTERS, _ITEMS, _WARES)


def renumber_plan(plan: Record, item_id: Callable[[int], int]) -> Record:
    """A breather plan holds the ids of items where no foreign key shows them."""
    if not plan:
        return {}
    ration, action = plan["ration"], plan["action"]
    if action.startswith("repair:"):
        action = f"repair:{item_id(int(action.removeprefix('repair:')))}"
    ration = None if ration is None else item_id(ration)
    return {"ration": ration, "action": action, "other": plan["other"]}
