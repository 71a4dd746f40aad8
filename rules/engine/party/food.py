"""How long the party's food will last."""

from collections.abc import Iterable

from rules.engine import clock
from rules.engine.party import Party


def rations(party: Party) -> int:
    return sum(item.uses for item in party.travelling if item.is_ration)


def days(party: Party) -> int:
    """A ration a day for each adventurer."""
    return rations(party) // max(1, len(party.adventurers))


def missed(fed_day: int, since: int, until: int) -> int:
    """Of the days that end between two moments, those that come after someone's last meal."""
    return max(0, clock.day(until) - max(clock.day(since), fed_day + 1))


def needed(fed_days: Iterable[int], since: int, until: int) -> int:
    return sum(missed(day, since, until) for day in fed_days)
