"""One part of the file: a model, and what is written of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

from django.db.models import Field, ForeignKey, Model

from campaigns import models
from campaigns.transfer.values import Check, list_of, of_field, whole


@dataclass(frozen=True)
class Section:
    name: str
    model: type[Model]
    exported: str
    left_out: str = ""
    # What a field must hold where its model does not say: inside JSON, or by how play fills it.
    shapes: Mapping[str, Check] = field(default_factory=dict, compare=False)
    # What must hold between the fields of one row. It raises a Refusal or a ValidationError.
    check: Callable[[Any], object] | None = None

    @cached_property
    def fields(self) -> dict[str, "Field[Any, Any]"]:
        find = self.model._meta.get_field
        return {name: cast("Field[Any, Any]", find(name)) for name in self.exported.split()}

    @cached_property
    def references(self) -> dict[str, type[Model]]:
        """The fields that hold the id of another row, and the model of that row."""
        return {
            name: each.remote_field.model
            for name, each in self.fields.items()
            if isinstance(each, ForeignKey)
        }

    def checks(self, *but: str) -> dict[str, Check]:
        """For a row of this section that is kept as JSON inside another."""
        kept = (name for name in self.fields if name not in but)
        return {name: self.shapes.get(name) or of_field(self.fields[name]) for name in kept}


def state(name: str, model: type[models.State], exported: str, **more: Any) -> Section:
    return Section(name, model, f"id {exported} archived", left_out="campaign", **more)


def faces(fewest: int, most: int) -> Check:
    return list_of(whole(1, 6), fewest, most)
