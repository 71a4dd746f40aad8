"""The tables that are one tap away, and the latest result of a roll on one. For GMs only."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.models import Campaign, Event, Pin
from campaigns.presenters.keeping import kept_while
from campaigns.presenters.snapshot import roster, snapshot
from rules.compiled import compiled
from rules.engine.events import Kind


@dataclass(frozen=True, slots=True)
class PinView:
    id: int
    table_id: int
    name: str
    # Neither is set on a pin that shows everywhere.
    environment_id: int | None
    place: str


@dataclass(frozen=True, slots=True)
class Result:
    event: Event
    can_change: bool
    # Who can be given it, by id, and whether anything can still be made of it.
    holders: tuple[tuple[int, str], ...]
    can_use: bool


@compiled
def _pins(campaign_id: int) -> QuerySet[Pin, Any]:
    return Pin.objects.filter(campaign=campaign_id, archived=False).values_list(
        "id", "table", "table__name", "environment", "environment__name", "everywhere"
    )


@kept_while(lambda campaign: campaign.party_changed_at)
def every(campaign: Campaign) -> tuple[PinView, ...]:
    """Kept as long as the roster is, so that a quiet turn asks the database nothing for them."""
    return tuple(
        PinView(pk, table_id, name, environment_id, place or "")
        for pk, table_id, name, environment_id, place, everywhere in _pins(campaign.pk)
        if table_id and (everywhere or environment_id)
    )


def showing(campaign: Campaign) -> list[PinView]:
    """Those for the whole campaign, and those for where the party is."""
    expedition = campaign.expedition if campaign.has_expedition else None
    here = expedition.environment_id if expedition else None
    return [each for each in every(campaign) if each.environment_id in (None, here)]


def result(campaign: Campaign) -> Result | None:
    """It stays in view until the game has moved on."""
    rows, turn = snapshot(campaign), campaign.expedition.turn if campaign.expedition else 0
    event = next((each for each in rows.recent if each.kind == Kind.TABLE), None)
    if event is None or rows.turns[event.entry_id] != turn:
        return None
    is_fresh = bool(event.key) and "used" not in event.values
    holders = tuple((each.id, each.name) for each in roster(campaign).party.adventurers)
    return Result(event, is_fresh, holders, is_fresh and bool(event.values.get("rows")))
