"""One part of the file: a model, and what is written of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

from django.db.models import Field, ForeignKey, ManyToManyField, Model

from campaigns import models
from campaigns.transfer.sections.first import REQUIRED
from campaigns.transfer.values import Added, Check, list_of, of_field, whole

# From a model, and an id on one side of the file, to that row's id on the other.
NewId = Callable[[type[Model], int], int]


@dataclass(frozen=True)
class Section:
    name: str
    model: type[Model]
    # All of its other fields are written.
    left_out: str = ""
    # What a field must hold where its model does not say: inside JSON, or by how play fills it.
    shapes: Mapping[str, Check] = field(default_factory=dict, compare=False)
    # What must hold between the fields of one row. It raises a Refusal or a ValidationError.
    check: Callable[[Any], object] | None = None
    # For JSON that holds ids where no foreign key shows them: the same value with new ids.
    ids_inside: Mapping[str, Callable[[Any, NewId], Any]] = field(
        default_factory=dict, compare=False
    )

    @cached_property
    def fields(self) -> dict[str, "Field[Any, Any]"]:
        meta, left_out = self.model._meta, self.left_out.split()
        every = (*meta.concrete_fields, *meta.many_to_many)
        return {each.name: each for each in every if each.name not in left_out}

    @cached_property
    def references(self) -> dict[str, type[Model]]:
        """The fields that hold the id of another row, and the model of that row."""
        return {
            name: each.remote_field.model
            for name, each in self.fields.items()
            if isinstance(each, ForeignKey)
        }

    @cached_property
    def links(self) -> dict[str, type[Model]]:
        """The many-to-many fields, each of which is written as a list of ids."""
        return {
            name: each.remote_field.model
            for name, each in self.fields.items()
            if isinstance(each, ManyToManyField)
        }

    @cached_property
    def columns(self) -> dict[str, str]:
        """The attribute that holds each field, on a row that was read from a file."""
        return {
            name: f"{name}_ids" if name in self.links else each.attname
            for name, each in self.fields.items()
        }

    @property
    def holding_ids(self) -> tuple[str, ...]:
        return (*self.references, *self.links, *self.ids_inside)

    def renumber(self, name: str, value: Any, new_id: NewId) -> Any:
        if name in self.references:
            return value and new_id(self.references[name], value)
        if name in self.links:
            return [new_id(self.links[name], each) for each in value]
        return self.ids_inside[name](value, new_id)

    def link(self, name: str, rows: list[Any]) -> None:
        """Store a many-to-many field of saved rows, once it holds the server's ids."""
        links = cast("ManyToManyField[Any, Any]", self.fields[name])
        through = getattr(self.model, name).through
        ours, theirs = links.m2m_column_name(), links.m2m_reverse_name()
        through.objects.bulk_create(
            through(**{ours: row.pk, theirs: pk})
            for row in rows
            for pk in dict.fromkeys(vars(row)[self.columns[name]])
        )

    def default(self, name: str) -> Any:
        return [] if name in self.links else self.fields[name].get_default()

    def can_default(self, name: str) -> bool:
        each = self.fields[name]
        return each.has_default() or each.blank or each.null

    def as_added(self, name: str, check: Check) -> Check:
        """A field that version 1 lacked may be left out, unless it has nothing to fall back on."""
        if name in REQUIRED.get(self.name, "").split() or not self.can_default(name):
            return check
        return Added(check, lambda: self.default(name))

    def checks(self, *but: str) -> dict[str, Check]:
        """For a row of this section that is kept as JSON inside another."""
        return {
            name: self.as_added(name, self.shapes.get(name) or of_field(each))
            for name, each in self.fields.items()
            if name not in but
        }


def state(name: str, model: type[models.State], **more: Any) -> Section:
    return Section(name, model, left_out="campaign", **more)


def faces(fewest: int, most: int) -> Check:
    return list_of(whole(1, 6), fewest, most)
