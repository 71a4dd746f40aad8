"""The tables and environments that the campaign uses."""

from typing import Any

from campaigns.transfer.sections.base import Section
from campaigns.transfer.values import Record, flag, list_of, record, text, whole
from rules.engine import creatures
from rules.engine.library import stat_line
from rules.engine.library.tables import MAX_CREATURES
from rules.models import Environment, GrindOrder, Row, Table
from rules.models.bestiary import Creature

CREATURES = Section(
    "creatures",
    Creature,
    left_out="owner",
)
TABLES = Section("tables", Table, left_out="owner")
ROWS = Section(
    "table_rows",
    Row,
    left_out="id",
    check=Row.clean,
)
GRIND_ORDERS = Section("grind_orders", GrindOrder, left_out="owner")
ENVIRONMENTS = Section(
    "environments",
    Environment,
    left_out="owner",
)
LIBRARY = (CREATURES, TABLES, ROWS, GRIND_ORDERS, ENVIRONMENTS)

_ATTACK = record(
    {
        "name": text(stat_line.MAX_ATTACK_NAME, blank=False),
        "dice": list_of(whole(1, creatures.MAX_ATTACK_SIDES), 1, creatures.MAX_ATTACK_DICE),
        "blast": flag,
        "ignores_armor": flag,
    }
)
_CREATURE = record(
    {
        "name": text(stat_line.MAX_NAME, blank=False),
        "guard": whole(0, stat_line.MAX_GUARD),
        "armor": whole(0, creatures.MAX_ARMOR),
        "saves": list_of(whole(0, stat_line.MAX_SAVE), 3, 3),
        "attacks": list_of(_ATTACK, 0, creatures.MAX_ATTACKS),
        "notes": text(stat_line.MAX_NOTES),
    }
)


def waiting_row(value: Any) -> Record:
    """A row as a spoor keeps it, with its creatures as they were, if it has any."""
    checks = ROWS.checks("table", "creatures")
    if isinstance(value, dict) and "creatures" in value:
        checks["creatures"] = list_of(_CREATURE, 1, MAX_CREATURES)
    row: Record = record(checks)(value)
    return row
