"""Finds the rows that go in a campaign's file, still with the server's ids."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model

from campaigns.transfer.sections import LIBRARY, ROWS, TABLES, Record, Section
from campaigns.transfer.sections.library import CREATURES
from rules import linking
from rules.engine.library.links import key
from rules.models import Table

Records = dict[Section, list[Record]]


def fetch(section: Section, **where: Any) -> list[Record]:
    rows = section.model._default_manager.filter(**where).order_by("id")
    records = list(rows.values(*(name for name in section.fields if name not in section.links)))
    for name in section.links:
        linked: dict[int, list[int]] = defaultdict(list)
        for pk, other in rows.order_by("id", f"{name}__name", f"{name}__id").values_list(
            "id", name
        ):
            linked[pk] += [other] if other else []
        for record, others in zip(records, linked.values(), strict=True):
            record[name] = others
    return records


def library_used(game: Records, user: User) -> Records:
    """In the order of first use, which unlike the order of ids is the same on every server."""
    library: Records = {section: [] for section in LIBRARY}
    latest = game
    while any(latest.values()):
        latest = _next_used(latest, library, user)
        for section, records in latest.items():
            library[section] += records
    _put_the_called_last(library)
    return library


def _put_the_called_last(library: Records) -> None:
    """Among tables of one name, which is how an import tells which of them a link means."""
    called, names = set(_called(library)), Counter(key(each["name"]) for each in library[TABLES])
    library[TABLES].sort(key=lambda each: each["id"] in called and names[key(each["name"])] > 1)


def other_creatures(used: list[Record], user: User) -> list[Record]:
    """The GM can bring any of their own into an encounter, though no row points to it."""
    had = {record["id"] for record in used}
    others = (record for record in fetch(CREATURES, owner=user) if record["id"] not in had)
    return sorted(others, key=lambda record: record["name"])


def _next_used(by: Records, have: Records, user: User) -> Records:
    found: Records = {}
    for section in LIBRARY:
        if section is not ROWS:
            had = {record["id"] for record in have[section]}
            wanted = (*_uses(section.model, by), *(_called(by) if section is TABLES else ()))
            used = [pk for pk in dict.fromkeys(wanted) if pk and pk not in had]
            found[section] = _in_order(section, used)
    return found | {ROWS: _rows(found[TABLES], user)}


def _uses(wanted: type[Model], by: Records) -> Iterator[int]:
    for section, records in by.items():
        for name, model in (section.references | section.links).items():
            for record in records if model is wanted else ():
                yield from record[name] if name in section.links else [record[name]]


def _called(by: Records) -> Iterator[int]:
    """The tables that these rows roll on. Those that are withheld have no rows here."""
    calling = dict.fromkeys(row["table"] for row in by.get(ROWS, ()) if "[[" in str(row))
    tables = Table.objects.in_bulk(calling)
    for pk in calling:
        yield from (each.pk for each in linking.called_by(tables[pk]).values() if each)


def _in_order(section: Section, ids: list[int]) -> list[Record]:
    found = {record["id"]: record for record in fetch(section, pk__in=ids)}
    return [found[pk] for pk in ids]


def _rows(tables: list[Record], user: User) -> list[Record]:
    """A table that is another GM's own goes without them, and so without its creatures."""
    order = {table["id"]: n for n, table in enumerate(tables)}
    rows = fetch(ROWS, table__in=Table.objects.open_to(user).filter(pk__in=order))
    return sorted(rows, key=lambda row: (order[row["table"]], row["low"], row["high"]))
