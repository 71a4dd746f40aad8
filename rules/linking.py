"""The links among stored tables: which ones a table calls, and keeping them through a rename."""

from collections.abc import Iterable

from django.db.models import Q

from rules.engine.errors import Refusal
from rules.engine.library import links, tables
from rules.models import Row, Table
from rules.models.tables import Namesakes

_LIMITS = {"text": tables.MAX_TEXT, "sign": tables.MAX_SIGN, "note": tables.MAX_TEXT}
_HAS_A_LINK = Q(text__contains="[[") | Q(sign__contains="[[") | Q(note__contains="[[")


def called_by(table: Table) -> dict[str, Table | None]:
    """By the name in each link. A table that is missing is None."""
    among = Namesakes(table.owner_id)
    return {name: among.table(name) for name in _names_in(table.rows.filter(_HAS_A_LINK))}


def _names_in(rows: Iterable[Row]) -> list[str]:
    found = (link for row in rows for part in _LIMITS for link in links.find(getattr(row, part)))
    return list({links.key(link.name): link.name for link in found}.values())


def follow_renaming(table: Table) -> None:
    """Call it before a table is saved. Links that meant its stored name get its new one."""
    old = Table.objects.get(pk=table.pk).name
    if links.key(old) == links.key(table.name):
        return
    among = Namesakes(table.owner_id)
    if among.table(old) != table or not _calling(table.owner_id, old):
        return
    if (other := among.table(table.name)) and other.owner_id == table.owner_id:
        raise Refusal(f"Links find this table by its name, and “{other}” is another table’s.")
    relink(table.owner_id, old, table.name)


def relink(owner_id: int | None, old: str, new: str) -> None:
    """In the owner's rows. One that the new name would make too long is left as it is."""
    rows = _calling(owner_id, old)
    for row in rows:
        for part, most in _LIMITS.items():
            if len(text := links.renamed(getattr(row, part), {links.key(old): new})) <= most:
                setattr(row, part, text)
    Row.objects.bulk_update(rows, list(_LIMITS), batch_size=200)


def _calling(owner_id: int | None, name: str) -> list[Row]:
    rows = Row.objects.filter(_HAS_A_LINK, table__owner=owner_id)
    return [row for row in rows if links.key(name) in map(links.key, _names_in([row]))]
