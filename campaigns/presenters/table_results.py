"""The latest roll on a table, and what can be made of it. For GMs only."""

from dataclasses import dataclass

from campaigns.models import Campaign, Event
from campaigns.presenters.snapshot import roster, snapshot
from rules.engine.events import Kind


@dataclass(frozen=True, slots=True)
class Result:
    event: Event
    can_change: bool
    # Who can be given it, by id, and whether anything can still be made of it.
    holders: tuple[tuple[int, str], ...]
    can_use: bool


def result(campaign: Campaign) -> Result | None:
    """It stays in view until the game has moved on."""
    rows, turn = snapshot(campaign), campaign.expedition.turn if campaign.expedition else 0
    event = next((each for each in rows.recent if each.kind == Kind.TABLE), None)
    if event is None or rows.turns[event.entry_id] != turn:
        return None
    is_fresh = bool(event.key) and "used" not in event.values
    holders = tuple((each.id, each.name) for each in roster(campaign).party.adventurers)
    return Result(event, is_fresh, holders, is_fresh and bool(event.values.get("rows")))
