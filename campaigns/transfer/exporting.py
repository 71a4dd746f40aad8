import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Model

from campaigns.models import Campaign, Item
from campaigns.transfer import sections
from campaigns.transfer.sections import Ids, Record, Section
from rules.engine.errors import Refusal
from rules.models import Environment

# `atomic` would not do: on SQLite it holds up every writer, and on PostgreSQL it sees their work.
BEGIN_READING = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
}

Records = dict[Section, list[Record]]

_json = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat).encode


def export(campaign: Campaign, user: User) -> bytes:
    """The campaign as it stood at one instant, whoever is writing to it meanwhile."""
    with _snapshot():
        found = Campaign.objects.in_play().filter(pk=campaign.pk).first()
        if found is None:
            raise Refusal("This campaign has been deleted.")
        records = _game(found)
        records |= _library(records, user)
    _make_ids_local(records)
    document = {
        "format": sections.FORMAT,
        "version": sections.VERSION,
        "campaign": records[sections.CAMPAIGN][0],
        "expedition_rules": _rules(sections.EXPEDITION_RULES, found.ruleset, found.house_rules),
        "crew_rules": _rules(sections.CREW_RULES, found.crew_ruleset, found.house_rules),
    }
    return _write(document | {each.name: records[each] for each in sections.LISTS}).encode()


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_READING[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _fetch(section: Section, **where: Any) -> list[Record]:
    rows = section.model._default_manager.filter(**where).order_by("id")
    return list(rows.values(*section.fields))


def _game(campaign: Campaign) -> Records:
    return {
        sections.CAMPAIGN: _fetch(sections.CAMPAIGN, pk=campaign.pk),
        **{each: _fetch(each, campaign=campaign) for each in (*sections.STATE, sections.ENTRIES)},
        **{each: _fetch(each, entry__campaign=campaign) for each in sections.HISTORY},
    }


def _library(game: Records, user: User) -> Records:
    places = {sections.ENVIRONMENTS: _used(sections.ENVIRONMENTS, game)}
    readable = set(Environment.objects.open_to(user).values_list("id", flat=True))
    for place in places[sections.ENVIRONMENTS]:
        if place["id"] not in readable:
            # A co-GM's place goes by its name alone.
            place.update(events=None, encounters=None, grind_order=None)
    tables = _used(sections.TABLES, places)
    order = {table["id"]: n for n, table in enumerate(tables)}
    rows = _fetch(sections.ROWS, table__in=order)
    rows.sort(key=lambda row: (order[row["table"]], row["low"], row["high"]))
    orders = _used(sections.GRIND_ORDERS, places)
    return places | {sections.TABLES: tables, sections.ROWS: rows, sections.GRIND_ORDERS: orders}


def _used(wanted: Section, by: Records) -> list[Record]:
    """In the order of first use, which unlike the order of ids is the same on every server."""
    used = dict.fromkeys(
        record[name]
        for section, records in by.items()
        for name, model in section.references.items()
        if model is wanted.model
        for record in records
        if record[name] is not None
    )
    found = {record["id"]: record for record in _fetch(wanted, pk__in=used)}
    return [found[pk] for pk in used]


def _make_ids_local(records: Records) -> None:
    ids: Ids = {
        section.model: {record["id"]: n for n, record in enumerate(rows, 1)}
        for section, rows in records.items()
        if "id" in section.fields
    }
    for section, rows in records.items():
        numbered = section.references | ({"id": section.model} if section.model in ids else {})
        for record in rows:
            for name, model in numbered.items():
                record[name] = record[name] and ids[model][record[name]]
            if "plan" in record:
                record["plan"] = sections.renumber_plan(record["plan"], ids[Item].__getitem__)


def _rules(section: Section, ruleset: Model | None, house_rules: Record) -> Record | None:
    """The values in force: the ruleset's, under the campaign's house rules."""
    if ruleset is None:
        return None
    return {name: house_rules.get(name, getattr(ruleset, name)) for name in section.fields}


def _write(document: Record) -> str:
    """A row to a line: small, and still fit for an editor or a diff."""
    members = (
        f"{_json(name)}: {_rows(value) if isinstance(value, list) else _json(value)}"
        for name, value in document.items()
    )
    return "{\n" + ",\n".join(members) + "\n}\n"


def _rows(rows: list[Record]) -> str:
    return "[\n  " + ",\n  ".join(map(_json, rows)) + "\n]" if rows else "[]"
