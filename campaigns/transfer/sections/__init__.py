"""What the file holds. Every field is named, so that no change to a model changes the format."""

from django.db.models import Model

from campaigns.transfer.sections import crew, expedition, journal, library, party, scores
from campaigns.transfer.sections.base import Section
from campaigns.transfer.sections.campaign import CAMPAIGN
from campaigns.transfer.sections.crew import CREW_RULES
from campaigns.transfer.sections.expedition import EXPEDITION_RULES
from campaigns.transfer.sections.journal import ENTRIES
from campaigns.transfer.sections.library import ENVIRONMENTS, GRIND_ORDERS, LIBRARY, ROWS, TABLES
from campaigns.transfer.sections.party import renumber_plan
from campaigns.transfer.values import Record

__all__ = [
    "CAMPAIGN",
    "CREW_RULES",
    "ENTRIES",
    "ENVIRONMENTS",
    "EXPEDITION_RULES",
    "GRIND_ORDERS",
    "LIBRARY",
    "ROWS",
    "TABLES",
    "Record",
    "Section",
    "renumber_plan",
]

FORMAT = "grindstone-campaign"
VERSION = 2

# For each model, from the ids on one side of the file to those on the other.
Ids = dict[type[Model], dict[int, int]]

_PARTS = (party, journal, expedition, crew, scores, library)

# Each of these is a list of rows, which may refer to those of any other.
STATE: tuple[Section, ...] = tuple(each for part in _PARTS for each in getattr(part, "STATE", ()))
HISTORY: tuple[Section, ...] = tuple(
    each for part in _PARTS for each in getattr(part, "HISTORY", ())
)
GAME = (*STATE, ENTRIES, *HISTORY)
LISTS = (*LIBRARY, *GAME)
SECTIONS = (CAMPAIGN, EXPEDITION_RULES, CREW_RULES, *LISTS)
