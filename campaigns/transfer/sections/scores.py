"""What a crew keeps when its Scores are played here."""

from collections.abc import Iterable
from typing import Any

from campaigns import models
from campaigns.transfer.sections.base import NewId, Section, faces, state
from campaigns.transfer.values import (
    Check,
    Record,
    flag,
    list_of,
    local_id,
    optional,
    quoted,
    record,
    text,
    whole,
)
from rules.engine.crew import action_roll
from rules.engine.crew.action_roll import Result
from rules.engine.crew.event_effects import MAX_AMOUNT, MAX_SUBJECT, EffectKind
from rules.engine.crew.score import STATED_EFFECTS, Position
from rules.engine.errors import Refusal
from rules.engine.words import dice_count, listed

_MAX_POOL = 30
_CELLS = [result.value for result in Result]


def _one_of(allowed: Iterable[str]) -> Check:
    def check(value: Any) -> Any:
        if value not in list(allowed):
            raise Refusal(f"it must be one of {listed(allowed)}, not {quoted(value)}.")
        return value

    return check


EFFECT = record(
    {
        "kind": _one_of(EffectKind),
        "amount": whole(-MAX_AMOUNT, MAX_AMOUNT),
        "subject": text(MAX_SUBJECT),
    }
)
_HAND = record(
    {"name": text(None), "pool": whole(-_MAX_POOL, _MAX_POOL), "faces": faces(1, _MAX_POOL)}
)


_GEAR = list_of(record({"name": text(60), "load": whole(0, 3)}), 0, 30)
_small = whole(-_MAX_POOL, _MAX_POOL)
_MODIFIER = record(
    dict.fromkeys(("key", "label", "told"), text(500))
    | dict.fromkeys(("dice", "effect", "position", "stress"), _small)
    | dict.fromkeys(("payer", "roller"), optional(local_id))
    | {"secret": flag}
)


_GROUP_ACTION = record(
    {
        "action": whole(0, 11),
        "position": _one_of(Position),
        "effect": _one_of(STATED_EFFECTS),
        "price": text(200),
        "hands": list_of(record({"id": local_id, "faces": faces(0, _MAX_POOL)}), 2, 100),
        "counted": list_of(_MODIFIER, 0, 500),
    }
)


def group_action(value: Any) -> Any:
    return value if value == {} else _GROUP_ACTION(value)


def renumber_group_action(group: Record, new_id: NewId) -> Record:
    def renumbered(each: Record, *names: str) -> Record:
        return each | {name: each[name] and new_id(models.Character, each[name]) for name in names}

    return group and group | {
        "hands": [renumbered(each, "id") for each in group["hands"]],
        "counted": [renumbered(each, "payer", "roller") for each in group["counted"]],
    }


def _check_hands(roll: models.ScoreRoll) -> None:
    for hand in roll.hands:
        if (rolled := len(hand["faces"])) != (wanted := action_roll.dice_rolled(hand["pool"])):
            raise Refusal(f"a pool of {hand['pool']} rolls {dice_count(wanted)}, not {rolled}.")


STATE = (
    Section("members", models.Member, left_out="id", shapes={"gear": _GEAR}),
    Section("holdings", models.Holding, left_out="id"),
    state(
        "operation_types",
        models.OwnOperation,
        shapes={"effects": record(dict.fromkeys(_CELLS, EFFECT), required=False)},
    ),
)
HISTORY = (
    Section(
        "score_rolls",
        models.ScoreRoll,
        left_out="id",
        shapes={"hands": list_of(_HAND, 1, models.Character.LIMIT)},
        check=_check_hands,
    ),
)
