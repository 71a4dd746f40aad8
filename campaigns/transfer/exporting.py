import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Model

from campaigns.models import Campaign
from campaigns.models.paths import path_to_campaign
from campaigns.transfer import sections, shared
from campaigns.transfer.fetching import Records, fetch, library_used, other_creatures
from campaigns.transfer.sections import Ids, Record, Section
from campaigns.transfer.sections.library import CREATURES
from rules.engine.errors import Refusal

# `atomic` would not do: on SQLite it holds up every writer, and on PostgreSQL it sees their work.
BEGIN_READING = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY",
}


def _as_text(value: datetime | bytes) -> str:
    return value.isoformat() if isinstance(value, datetime) else b64encode(value).decode()


_json = json.JSONEncoder(ensure_ascii=False, default=_as_text).encode


def export(campaign: Campaign, user: User) -> bytes:
    """The campaign as it stood at one instant, whoever is writing to it meanwhile."""
    with _snapshot():
        found = Campaign.objects.in_play().filter(pk=campaign.pk).first()
        if found is None:
            raise Refusal("This campaign has been deleted.")
        records = _game(found)
        records |= library_used(records, user)
        records[CREATURES] += other_creatures(records[CREATURES], user)
        left_behind = shared.digests(found)
    _make_ids_local(records)
    document = {
        "format": sections.FORMAT,
        "version": sections.VERSION,
        "campaign": records[sections.CAMPAIGN][0],
        "expedition_rules": _rules(sections.EXPEDITION_RULES, found.ruleset, found.house_rules),
        "crew_rules": _rules(sections.CREW_RULES, found.crew_ruleset, found.house_rules),
        shared.MEMBER: left_behind,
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


def _game(campaign: Campaign) -> Records:
    return {
        sections.CAMPAIGN: fetch(sections.CAMPAIGN, pk=campaign.pk),
        **{each: fetch(each, **{path_to_campaign(each.model): campaign}) for each in sections.GAME},
    }


def _make_ids_local(records: Records) -> None:
    ids: Ids = {
        section.model: {record["id"]: n for n, record in enumerate(rows, 1)}
        for section, rows in records.items()
        if "id" in section.fields
    }

    def local(model: type[Model], pk: int) -> int:
        return ids[model][pk]

    for section, rows in records.items():
        for record in rows:
            if "id" in record:
                record["id"] = local(section.model, record["id"])
            for name in section.holding_ids:
                record[name] = section.renumber(name, record[name], local)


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
