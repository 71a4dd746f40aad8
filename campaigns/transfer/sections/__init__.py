"""What the file holds. A section is its model's fields, and a State model needs none written."""

from django.apps import apps
from django.db.models import Model
from django.utils.text import camel_case_to_spaces

from campaigns.models import State
from campaigns.transfer.sections import crew, expedition, journal, party, scores, world
from campaigns.transfer.sections.base import Section, state
from campaigns.transfer.sections.campaign import CAMPAIGN
from campaigns.transfer.sections.checks import EXPEDITION_RULES
from campaigns.transfer.sections.crew import CREW_RULES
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
VERSION = 3

# For each model, from the ids on one side of the file to those on the other.
Ids = dict[type[Model], dict[int, int]]

_PARTS = (party, journal, expedition, crew, scores, world)

# Each of these is a list of rows, which may refer to those of any other.
_WRITTEN = {each.model: each for part in _PARTS for each in getattr(part, "STATE", ())}
STATE: tuple[Section, ...] = (
    *_WRITTEN.values(),
    *(
        state(camel_case_to_spaces(model.__name__).replace(" ", "_") + "s", model)
        for model in apps.get_app_config("campaigns").get_models()
        if issubclass(model, State) and model not in _WRITTEN
    ),
)
HISTORY: tuple[Section, ...] = tuple(
    each for part in _PARTS for each in getattr(part, "HISTORY", ())
)
GAME = (*STATE, world.PICTURES, ENTRIES, *HISTORY)
LISTS = (*LIBRARY, *GAME)
SECTIONS = (CAMPAIGN, EXPEDITION_RULES, CREW_RULES, *LISTS)
