from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from campaigns.bulk import purging
from campaigns.bulk.batches import paced
from campaigns.models import Campaign
from campaigns.transfer import invariants, library, reading, sections, shared, unpacking, upgrades
from campaigns.transfer.reading import Contents
from campaigns.transfer.sections import Ids, Section
from rules import storage

BATCH = 200


@dataclass(frozen=True)
class Imported:
    campaign: Campaign
    # How this server's shared library differs from the one that it was played with.
    differences: list[str]


def receive(data: bytes, owner: User) -> Imported:
    """Make a new campaign from an export. All of it is checked before any of it is written."""
    document = upgrades.upgrade(unpacking.open_file(data))
    played_with = shared.read(document.pop(shared.MEMBER, {}))
    contents = reading.read(document)
    del document
    invariants.check(contents)
    library.adopt_rules(contents)
    with nullcontext() if unpacking.is_long(data) else transaction.atomic():
        campaign = _store(contents, owner)
    return Imported(campaign, list(shared.differences(played_with, campaign)))


def _store(contents: Contents, owner: User) -> Campaign:
    # No journal and no lock: it is hidden until it is whole.
    campaign = contents.campaign
    campaign.owner, campaign.hidden_at = owner, timezone.now()
    with storage.opened(owner):
        writer = _Writer(library.adopt_tables(contents, owner))
        writer.insert(sections.CAMPAIGN, [campaign])
        campaign.gms.add(owner)
    try:
        for section in _in_order(sections.GAME):
            writer.insert(section, contents.all(section.model), campaign_id=campaign.pk)
        writer.finish()
    except Exception:
        if transaction.get_autocommit():
            purging.purge(pk=campaign.pk)
        raise
    campaign.hidden_at = None
    campaign.save(update_fields=["hidden_at"])
    return campaign


def _in_order(game: tuple[Section, ...]) -> Iterable[Section]:
    """Each after those that it cannot be stored without, and otherwise as they are listed."""
    placed: dict[Section, None] = {}
    by_model = {each.model: each for each in game}

    def place(section: Section) -> None:
        for name, model in section.references.items():
            if model in by_model and not section.fields[name].null:
                place(by_model[model])
        placed[section] = None

    for section in game:
        place(section)
    return placed


class _Writer:
    """Trades the file's ids for the server's. What points ahead is filled in at the end."""

    def __init__(self, ids: Ids) -> None:
        self.ids = ids
        self.waiting: list[tuple[Section, str, list[tuple[Model, Any]]]] = []

    def insert(self, section: Section, rows: list[Any], **given: Any) -> None:
        """In the file's order, which the order of the new ids then keeps."""
        for name in section.holding_ids:
            self._translate(section, name, rows)
        local = [row.pk for row in rows]
        for row in rows:
            vars(row).update(given, id=None)
        for batch in paced(rows, BATCH):
            section.model._base_manager.bulk_create(batch)
        self.ids[section.model] = {pk: row.pk for pk, row in zip(local, rows, strict=True)}

    def _translate(self, section: Section, name: str, rows: list[Any]) -> None:
        column = section.columns[name]
        held = [(row, value) for row in rows if (value := vars(row).get(column))]
        if name in section.references and section.references[name] in self.ids:
            self._fill(section, name, held)
        elif held:
            self.waiting.append((section, name, held))
            if name in section.references:
                for row, _ in held:
                    vars(row)[column] = None

    def _fill(self, section: Section, name: str, held: list[tuple[Model, Any]]) -> None:
        for row, value in held:
            vars(row)[section.columns[name]] = section.renumber(name, value, self._id)

    def _id(self, model: type[Model], local: int) -> int:
        return self.ids[model][local]

    def finish(self) -> None:
        for section, name, held in self.waiting:
            self._fill(section, name, held)
            for batch in paced([row for row, _ in held], BATCH):
                if name in section.links:
                    section.link(name, list(batch))
                else:
                    section.model._base_manager.bulk_update(batch, [name])
