"""Crews, and what they roll."""

from campaigns import models
from campaigns.models.campaign import MAX_TERM
from campaigns.transfer.sections.base import Section, faces, state
from campaigns.transfer.sections.scores import EFFECT, group_action, renumber_group_action
from campaigns.transfer.values import list_of, optional, text, whole
from rules.engine.crew import action_roll
from rules.engine.crew.cycle import MAX_TIER, MAX_TRACK
from rules.engine.errors import Refusal
from rules.engine.words import dice_count
from rules.models import CrewRuleset

MAX_FRICTION_POOL = MAX_TIER + 2 * MAX_TRACK
MAX_ACTION_POOL = 20

_change = whole(-MAX_TRACK, MAX_TRACK)


def _check_dice(roll: models.FrictionRoll | models.DowntimeAction) -> None:
    wanted = action_roll.dice_rolled(roll.pool)
    if roll.faces and len(roll.faces) != wanted:
        raise Refusal(f"a pool of {roll.pool} rolls {dice_count(wanted)}, not {len(roll.faces)}.")


CREW_RULES = Section(
    "crew_rules",
    CrewRuleset,
    left_out="id",
)


STATE = (
    state(
        "friction_rolls",
        models.FrictionRoll,
        shapes={
            "pool": whole(0, MAX_FRICTION_POOL),
            "faces": faces(1, MAX_FRICTION_POOL),
            "effect": optional(EFFECT),
        },
        check=_check_dice,
    ),
    state(
        "crews",
        models.Crew,
        shapes={
            "attribute_names": list_of(text(MAX_TERM, blank=False), 3, 3),
            "group_action": group_action,
        },
        ids_inside={"group_action": renumber_group_action},
    ),
)
HISTORY = (
    Section(
        "ledger",
        models.LedgerLine,
        left_out="id",
        shapes={"friction": _change, "entropy": _change, "tier": _change},
    ),
    Section(
        "downtime_actions",
        models.DowntimeAction,
        left_out="id",
        shapes={
            "pool": whole(-MAX_ACTION_POOL, MAX_ACTION_POOL),
            "faces": faces(0, MAX_ACTION_POOL),
        },
        check=_check_dice,
    ),
)
