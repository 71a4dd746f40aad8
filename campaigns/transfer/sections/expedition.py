"""Expeditions, and what they roll."""

from campaigns import models
from campaigns.transfer.sections import checks, fights
from campaigns.transfer.sections.base import state
from campaigns.transfer.sections.library import waiting_row
from campaigns.transfer.values import list_of, text, whole
from rules.engine.errors import Refusal
from rules.engine.pool import MAX_POOL
from rules.importers.tables.draft import MAX_ROWS


def _check_timer(timer: models.Timer) -> None:
    if not timer.seconds or timer.left > timer.seconds:
        raise Refusal(f"a timer of {timer.seconds:,} seconds cannot have {timer.left:,} left.")


STATE = (
    *fights.STATE,
    state("own_rulesets", models.OwnRuleset, shapes={"file": checks.ruleset_file}),
    state(
        "expeditions",
        models.Expedition,
        shapes={"checks": checks.REMEMBERED, "switches": list_of(text(100), 0, 100)},
    ),
    state(
        "spoors",
        models.Spoor,
        shapes={
            "rows": list_of(waiting_row, 0, MAX_ROWS),
            "extras": whole(0, MAX_POOL),
        },
    ),
    state(
        "timers",
        models.Timer,
        check=_check_timer,
    ),
)
HISTORY = checks.HISTORY
