"""The links among stored tables: which ones a table calls, and keeping them through a rename."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db.models import Q

from rules.engine.errors import Refusal
from rules.engine.library import links, tables
from rules.importers.tables import naming
from rules.models import Row, Table
from rules.models.tables import Namesakes
from rules.storage import Library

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


def called_in(owner_id: int | None) -> set[str]:
    """The keys of all the names that the owner's rows call."""
    return set(map(links.key, _names_in(Row.objects.filter(_HAS_A_LINK, table__owner=owner_id))))


def callers_of(table: Table) -> list[Table]:
    """Its owner's other tables that roll on it."""
    if Namesakes(table.owner_id).table(table.name) != table:
        return []
    calling = {row.table_id for row in _calling(table.owner_id, table.name)}
    return list(Table.objects.filter(pk__in=calling - {table.pk}))


def keep_apart(library: Library, heir: User) -> None:
    """Before a library joins the heir's: rename what would change what a link in either means."""
    assert library.owner
    owner_id, there = library.owner.pk, Namesakes(heir.pk)

    def free_name(table: Table) -> str:
        taken = Table.objects.filter(Q(owner=None) | Q(owner__in=(owner_id, heir.pk)))
        keys = {links.key(name) for name in taken.values_list("name", flat=True)}
        return naming.free_name(table.value(), keys | called_in(owner_id) | called_in(heir.pk))

    def shadowed_stock() -> Table | None:
        here = Namesakes(owner_id)
        called = (here.table(name) for name in called_in(owner_id))
        stock = (each for each in called if each and each.owner_id is None)
        return next((each for each in stock if there.table(each.name) != each), None)

    # A copy can call further stock tables, and takes over the links that meant its original.
    while stock := shadowed_stock():
        library.copy_table(stock)
    ours, theirs, here = called_in(owner_id), called_in(heir.pk), Namesakes(owner_id)
    for table in list(Table.objects.filter(owner=owner_id)):
        name, other = links.key(table.name), there.table(table.name)
        if name in theirs or (name in ours and other and other.owner_id):
            is_called = here.table(table.name) == table
            old, table.name = table.name, free_name(table)
            table.save(update_fields=["name"])
            if is_called:
                relink(owner_id, old, table.name)
