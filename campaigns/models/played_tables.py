"""The tables that a campaign rolls on by itself. It points to each, or else uses the stock one."""

from django.contrib.auth.models import User

from campaigns.models.campaign import Campaign
from rules.engine.library.tables import RollTable
from rules.models import Table
from rules.models.shipped import shipped_row

# For each of the campaign's fields: the stock table's key, and its usual name.
STOCK = {
    "reaction_table": ("reaction", "Reaction"),
    "names_table": ("character-names", "Character names"),
    "weapons_table": ("starting-weapons", "Starting weapons"),
    "saves_table": ("starting-saves", "Starting saves"),
    "guard_table": ("starting-guard", "Starting Guard"),
}


def played_table(campaign: Campaign, field: str) -> RollTable | None:
    table = getattr(campaign, field) or shipped_row(Table, STOCK[field][0])
    return table.value() if table else None


def field_for(table: Table) -> str | None:
    """What a table of this name is presumably for."""
    name = table.name.casefold()
    return next((field for field, (_, usual) in STOCK.items() if usual.casefold() == name), None)


def owners_own(owner: User) -> dict[str, Table]:
    """What a new campaign starts with: the GM's oldest table of each usual name."""
    tables = Table.objects.filter(owner=owner).order_by("-id")
    return {field: table for table in tables if (field := field_for(table))}
