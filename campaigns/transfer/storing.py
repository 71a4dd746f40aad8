from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model

from campaigns.models import Campaign
from campaigns.transfer import invariants, library, opening, reading, sections, upgrades
from campaigns.transfer.reading import Contents
from campaigns.transfer.sections import Ids, Section
from rules import storage

BATCH = 1000


def import_campaign(data: bytes, owner: User) -> Campaign:
    """Make a new campaign from an export. All of it is checked before any of it is written."""
    contents = reading.read(upgrades.upgrade(opening.open_file(data)))
    invariants.check(contents)
    library.adopt_rules(contents)
    with storage.opened(owner):
        return _store(contents, owner)


def _store(contents: Contents, owner: User) -> Campaign:
    # No journal and no lock: nobody can reach this campaign until the transaction ends.
    campaign, writer = contents.campaign, _Writer(library.adopt_tables(contents, owner))
    campaign.owner = owner
    writer.insert(sections.CAMPAIGN, [campaign])
    campaign.gms.add(owner)
    for section in _in_order(sections.GAME):
        writer.insert(section, contents.all(section.model), campaign_id=campaign.pk)
    writer.finish()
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
        section.model._default_manager.bulk_create(rows, batch_size=BATCH)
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
            rows = [row for row, _ in held]
            if name in section.links:
                section.link(name, rows)
            else:
                section.model._default_manager.bulk_update(rows, [name], BATCH)
