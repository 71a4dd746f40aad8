"""What an admin edits. A campaign reads these afresh for each roll."""

from rules.models.bestiary import Creature
from rules.models.crew import EntropyLevel, Operation, Upkeep
from rules.models.crew_rules import CrewRuleset
from rules.models.gear import Gear, ItemTraits
from rules.models.last_change import LastChange
from rules.models.owned import Owned
from rules.models.rulesets import Ruleset
from rules.models.shipped import Shipped
from rules.models.tables import Environment, GrindOrder, Row, Table

__all__ = [
    "Creature",
    "CrewRuleset",
    "EntropyLevel",
    "Environment",
    "Gear",
    "GrindOrder",
    "ItemTraits",
    "LastChange",
    "Operation",
    "Owned",
    "Row",
    "Ruleset",
    "Shipped",
    "Table",
    "Upkeep",
]
