"""One group's game. Rows that hold game state change only through `campaigns.journal`."""

from campaigns.models.accounts import Invitation
from campaigns.models.campaign import Campaign, Step
from campaigns.models.characters import Character, Item
from campaigns.models.crew import Boon, Clock, Crew, DowntimeAction, FrictionRoll, LedgerLine
from campaigns.models.expedition import Expedition, PoolRoll, Spoor, Timer
from campaigns.models.journal import Entry, Event, History, Involvement, State
from campaigns.models.seats import Seat

__all__ = [
    "Boon",
    "Campaign",
    "Character",
    "Clock",
    "Crew",
    "DowntimeAction",
    "Entry",
    "Event",
    "Expedition",
    "FrictionRoll",
    "History",
    "Invitation",
    "Involvement",
    "Item",
    "LedgerLine",
    "PoolRoll",
    "Seat",
    "Spoor",
    "State",
    "Step",
    "Timer",
]
