"""Rolls on a table, and what can be made of them. For GMs only."""

from campaigns.models import Campaign, Event
from campaigns.presenters.feed import Result, feed
from rules.engine.events import Kind


def latest(campaign: Campaign) -> Result | None:
    """For the library's pages. It stays in view until the game has moved on."""
    current = (each for each in feed(campaign) if each.is_current and each.events)
    return next((each for each in current if each.events[0].kind == Kind.TABLE), None)


def can_use(event: Event) -> bool:
    """Whether an item or an encounter can still be made of it."""
    is_fresh = event.kind == Kind.TABLE and bool(event.key) and "used" not in event.values
    return is_fresh and bool(event.values.get("rows"))
