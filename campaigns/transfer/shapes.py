"""What a field must hold where its model does not say: inside JSON, or by the way play fills it."""

import re
from typing import Any

from django.db.models import Model

from campaigns import models
from campaigns.models.campaign import MAX_TERM
from campaigns.models.characters import MAX_RATING
from campaigns.transfer import sections
from campaigns.transfer.sections import Section
from campaigns.transfer.values import (
    LARGEST_INTEGER,
    Check,
    list_of,
    of_field,
    optional,
    quoted,
    record,
    text,
    whole,
)
from rules.engine.conditions import MAX_CONDITION_LENGTH
from rules.engine.crew import MAX_TIER, MAX_TRACK
from rules.engine.errors import Refusal
from rules.engine.pool import MAX_POOL
from rules.importers.draft import MAX_ROWS

# More than can be typed in, since each environment's Grind adds its own.
MAX_CONDITIONS = 300
MAX_FRICTION_POOL = MAX_TIER + 2 * MAX_TRACK
MAX_ACTION_POOL = 20

local_id = whole(1, LARGEST_INTEGER)


def _fields(section: Section, *but: str) -> dict[str, Check]:
    return {name: of_field(field) for name, field in section.fields.items() if name not in but}


def _faces(fewest: int, most: int) -> Check:
    return list_of(whole(1, 6), fewest, most)


def _breather_action(value: Any) -> str:
    action: str = text(len("clear:") + MAX_CONDITION_LENGTH)(value)
    if not re.fullmatch(r"|other|clear:.+|repair:[0-9]+", action):
        raise Refusal(f"{quoted(action)} is not a breather action.")
    return action


_choices = record({"ration": optional(local_id), "action": _breather_action, "other": text(200)})
_house_rules = _fields(sections.EXPEDITION_RULES, "name", "draft") | _fields(
    sections.CREW_RULES, "name"
)
_change = whole(-MAX_TRACK, MAX_TRACK)

SHAPES: dict[type[Model], dict[str, Check]] = {
    models.Campaign: {
        "house_rules": record(_house_rules, required=False),
        "save_names": list_of(text(MAX_TERM, blank=False), 3, 3),
        "action_names": list_of(text(MAX_TERM, blank=False), 12, 12),
    },
    models.Character: {
        "conditions": list_of(text(MAX_CONDITION_LENGTH, blank=False), 0, MAX_CONDITIONS),
        "ratings": list_of(whole(0, MAX_RATING), 12, 12),
        "plan": lambda plan: {} if plan == {} else _choices(plan),
    },
    models.Spoor: {
        "rows": list_of(record(_fields(sections.ROWS, "table")), 0, MAX_ROWS),
        "extras": whole(0, MAX_POOL),
    },
    models.FrictionRoll: {
        "pool": whole(0, MAX_FRICTION_POOL),
        "faces": _faces(1, MAX_FRICTION_POOL),
    },
    models.PoolRoll: {
        "faces": _faces(1, MAX_POOL),
        "pool_after": whole(0, MAX_POOL),
        "house_rules": record(_fields(sections.EXPEDITION_RULES, "name")),
    },
    models.LedgerLine: {"friction": _change, "entropy": _change, "tier": _change},
    models.DowntimeAction: {
        "pool": whole(-MAX_ACTION_POOL, MAX_ACTION_POOL),
        "faces": _faces(0, MAX_ACTION_POOL),
    },
}
