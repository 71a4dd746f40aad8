"""Finds the rows that go in a campaign's file, still with the server's ids."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model

from campaigns.transfer.sections import LIBRARY, ROWS, TABLES, Record, Section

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
    return library


def _next_used(by: Records, have: Records, user: User) -> Records:
    found: Records = {}
    for section in LIBRARY:
        if section is not ROWS:
            had = {record["id"] for record in have[section]}
            used = [pk for pk in dict.fromkeys(_uses(section.model, by)) if pk and pk not in had]
            found[section] = _as_seen_by(user, section, used)
    return found | {ROWS: _rows(found[TABLES], user)}


def _uses(wanted: type[Model], by: Records) -> Iterator[int]:
    for section, records in by.items():
        for name, model in (section.references | section.links).items():
            for record in records if model is wanted else ():
                yield from record[name] if name in section.links else [record[name]]


def _open_to(user: User, section: Section, ids: list[int]) -> set[int]:
    rows: Any = section.model._default_manager
    return set(rows.open_to(user).filter(pk__in=ids).values_list("id", flat=True))


def _as_seen_by(user: User, section: Section, ids: list[int]) -> list[Record]:
    """What is a co-GM's own goes by its name alone."""
    found = {record["id"]: record for record in fetch(section, pk__in=ids)}
    hidden = [name for name in section.fields if name != "id" and section.can_default(name)]
    for pk in found.keys() - _open_to(user, section, ids):
        found[pk].update({name: section.default(name) for name in hidden})
    return [found[pk] for pk in ids]


def _rows(tables: list[Record], user: User) -> list[Record]:
    order = {table["id"]: n for n, table in enumerate(tables)}
    rows = fetch(ROWS, table__in=_open_to(user, TABLES, list(order)))
    return sorted(rows, key=lambda row: (order[row["table"]], row["low"], row["high"]))
