"""One group's game. Rows that hold game state change only through `campaigns.journal`."""

from campaigns.models.accounts import Invitation
from campaigns.models.campaign import Campaign, Step
from campaigns.models.characters import Character, Item
from campaigns.models.checks import OwnRuleset, PoolRoll
from campaigns.models.crew import Boon, Clock, Crew, DowntimeAction, FrictionRoll, LedgerLine
from campaigns.models.expedition import Expedition, Spoor, Timer
from campaigns.models.factions import Debt, Faction
from campaigns.models.fights import Band, Encounter, Foe
from campaigns.models.journal import Entry, Event, History, Involvement, SessionEnd, State
from campaigns.models.pages import Page, Picture
from campaigns.models.pins import Pin
from campaigns.models.scores import Counter, Holding, Member, OwnOperation, ScoreRoll
from campaigns.models.seats import Seat
from campaigns.models.wares import Ware
from campaigns.models.world import Exit, Group, Place, Site

__all__ = [
    "Band",
    "Boon",
    "Campaign",
    "Character",
    "Clock",
    "Counter",
    "Crew",
    "Debt",
    "DowntimeAction",
    "Encounter",
    "Entry",
    "Event",
    "Exit",
    "Expedition",
    "Faction",
    "Foe",
    "FrictionRoll",
    "Group",
    "History",
    "Holding",
    "Invitation",
    "Involvement",
    "Item",
    "LedgerLine",
    "Member",
    "OwnOperation",
    "OwnRuleset",
    "Page",
    "Picture",
    "Pin",
    "Place",
    "PoolRoll",
    "ScoreRoll",
    "Seat",
    "SessionEnd",
    "Site",
    "Spoor",
    "State",
    "Step",
    "Timer",
    "Ware",
]
