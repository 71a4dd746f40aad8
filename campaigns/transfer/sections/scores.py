"""What a crew keeps when its Scores are played here."""

from typing import Any

from campaigns import models
from campaigns.transfer.sections.base import Section, faces, state
from campaigns.transfer.values import list_of, quoted, record, text, whole
from rules.engine.crew import action_roll
from rules.engine.crew.action_roll import Result
from rules.engine.crew.event_effects import MAX_AMOUNT, MAX_SUBJECT, EffectKind
from rules.engine.errors import Refusal
from rules.engine.words import dice_count, listed

_MAX_POOL = 30
_CELLS = [result.value for result in Result]


def _kind(value: Any) -> Any:
    if value not in list(EffectKind):
        raise Refusal(f"it must be one of {listed(EffectKind)}, not {quoted(value)}.")
    return value


EFFECT = record(
    {"kind": _kind, "amount": whole(-MAX_AMOUNT, MAX_AMOUNT), "subject": text(MAX_SUBJECT)}
)
_HAND = record(
    {"name": text(None), "pool": whole(-_MAX_POOL, _MAX_POOL), "faces": faces(1, _MAX_POOL)}
)


def _check_hands(roll: models.ScoreRoll) -> None:
    for hand in roll.hands:
        if (rolled := len(hand["faces"])) != (wanted := action_roll.dice_rolled(hand["pool"])):
            raise Refusal(f"a pool of {hand['pool']} rolls {dice_count(wanted)}, not {rolled}.")


STATE = (
    Section("members", models.Member, left_out="id"),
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
