"""Expeditions, and what they roll."""

from campaigns import models
from campaigns.transfer.sections.base import Section, faces, state
from campaigns.transfer.sections.library import ROWS
from campaigns.transfer.values import list_of, record, whole
from rules.engine.errors import Refusal
from rules.engine.pool import MAX_POOL
from rules.importers.draft import MAX_ROWS
from rules.models import Ruleset


def _check_timer(timer: models.Timer) -> None:
    if not timer.seconds or timer.left > timer.seconds:
        raise Refusal(f"a timer of {timer.seconds:,} seconds cannot have {timer.left:,} left.")


EXPEDITION_RULES = Section(
    "expedition_rules",
    Ruleset,
    "name draft ones_never_match extras_past_needed extras_roll_again grind_amount "
    "treasure_compounds miss_hits_next",
    left_out="id",
)

STATE = (
    state("expeditions", models.Expedition, "name environment in_peril turn seconds step pool"),
    state(
        "spoors",
        models.Spoor,
        "environment rows extras turn",
        shapes={
            "rows": list_of(record(ROWS.checks("table")), 0, MAX_ROWS),
            "extras": whole(0, MAX_POOL),
        },
    ),
    state("timers", models.Timer, "name seconds left private item character", check=_check_timer),
)
HISTORY = (
    Section(
        "pool_rolls",
        models.PoolRoll,
        "entry expedition environment place turn faces pool_after spoor_waiting house_rules",
        left_out="id",
        shapes={
            "faces": faces(1, MAX_POOL),
            "pool_after": whole(0, MAX_POOL),
            "house_rules": record(EXPEDITION_RULES.checks("name")),
        },
    ),
)
