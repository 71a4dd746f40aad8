"""From the file's JSON to rows that are not saved yet, and still carry the file's ids."""

from dataclasses import dataclass
from typing import Any, TypeVar, cast

from django.db.models import Model

from campaigns.models import Campaign
from campaigns.transfer import sections, values
from campaigns.transfer.sections import Record, Section
from campaigns.transfer.sections.first import REQUIRED
from campaigns.transfer.values import Check, local_id
from rules.engine.errors import Refusal
from rules.models import CrewRuleset, Ruleset

Row = TypeVar("Row", bound=Model)

_MAX_LINKS = 1000
_NAMES = {section.model: section.name for section in sections.SECTIONS}


@dataclass(frozen=True)
class Contents:
    campaign: Campaign
    expedition_rules: Ruleset | None
    crew_rules: CrewRuleset | None
    lists: dict[type[Model], list[Any]]

    def all(self, model: type[Row]) -> list[Row]:
        return self.lists[model]


def fault(model: type[Model], reason: object, number: int = 0, name: Any = None) -> Refusal:
    """A refusal that says where in the file to look."""
    row = f", row {number:,}" if number else ""
    called = f" ({values.quoted(name)})" if isinstance(name, str) else ""
    return Refusal(f"In “{_NAMES[model]}”{row}{called}: {reason}")


def read(document: Record) -> Contents:
    added: Record = {each.name: [] for each in sections.LISTS if each.name not in REQUIRED}
    document = added | document
    try:
        values.members(document, ["format", "version", *_NAMES.values()])
    except Refusal as refusal:
        raise Refusal(f"At the top of the file: {refusal}") from None
    ids = {each.model: _ids(each, document[each.name]) for each in sections.LISTS}

    def rules(section: Section) -> Any:
        given = document[section.name]
        return None if given is None else _Reader(section, ids).row(given)

    return Contents(
        cast(Campaign, _Reader(sections.CAMPAIGN, ids).row(document["campaign"])),
        rules(sections.EXPEDITION_RULES),
        rules(sections.CREW_RULES),
        {each.model: _Reader(each, ids).rows(document[each.name]) for each in sections.LISTS},
    )


def _ids(section: Section, records: Any) -> set[int]:
    """Gathered first, since an item may lie in a container further down."""
    if not isinstance(records, list):
        raise fault(section.model, f"it must be a list, not {values.quoted(records)}.")
    ids: set[int] = set()
    for number, record in enumerate(records, 1):
        if isinstance(record, dict) and isinstance(pk := record.get("id"), int):
            if pk in ids:
                raise fault(section.model, f"the id {values.quoted(pk)} is used twice.", number)
            ids.add(pk)
    return ids


class _Reader:
    def __init__(self, section: Section, ids: dict[type[Model], set[int]]) -> None:
        self.section, self.ids = section, ids
        self.check = values.record(
            {name: section.as_added(name, self._check(name)) for name in section.fields}
        )

    def rows(self, records: list[Any]) -> list[Model]:
        return [self.row(record, number) for number, record in enumerate(records, 1)]

    def row(self, record: Any, number: int = 0) -> Model:
        try:
            clean = self.check(record)
        except Refusal as refusal:
            name = record.get("name") if isinstance(record, dict) else None
            raise fault(self.section.model, refusal, number, name) from None
        row = self.section.model()
        vars(row).update({self.section.columns[name]: clean[name] for name in clean})
        return row

    def _check(self, name: str) -> Check:
        field = self.section.fields[name]
        if name == "id":
            return local_id
        if target := self.section.references.get(name):
            check = self._reference(target)
            return values.optional(check) if field.null else check
        if target := self.section.links.get(name):
            return values.list_of(self._reference(target), 0, _MAX_LINKS)
        check = self.section.shapes.get(name) or values.of_field(field)
        if name in self.section.ids_inside:
            return lambda value: self.section.renumber(name, check(value), self._known)
        return check

    def _reference(self, target: type[Model]) -> Check:
        """An id means a row of this file. It never reaches a row that the server has."""
        return lambda value: self._known(target, local_id(value))

    def _known(self, target: type[Model], pk: int) -> int:
        if pk not in self.ids[target]:
            raise Refusal(f"{pk} is not the id of any of this file’s “{_NAMES[target]}”.")
        return pk
