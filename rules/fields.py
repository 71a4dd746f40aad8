"""Model fields that hold the engine's values."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rules.engine import dice
from rules.engine.errors import Refusal

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Value = TypeVar("Value", bound="DataclassInstance")


@contextmanager
def refusal_as_invalid() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from refusal


class DiceField(models.CharField[str, str]):
    """Dice, refused with the reason if they cannot be rolled, and kept in normal form."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["max_length"] = dice.MAX_LENGTH
        super().__init__(*args, **kwargs)

    def to_python(self, value: Any) -> str:
        with refusal_as_invalid():
            return str(dice.parse(str(value))) if value else ""


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def choices(members: type[StrEnum]) -> list[tuple[str, str]]:
    return [(each.value, each.replace("_", " ").capitalize()) for each in members]


def as_value(row: models.Model, kind: type[Value], **given: Any) -> Value:
    """The engine's frozen value for a row that has fields of the same names."""
    held = vars(row)
    return kind(**{name: held[name] for name in _names(kind)} | given)


def as_values(rows: models.QuerySet[Any], kind: type[Value]) -> list[Value]:
    """The same for many rows, without the cost of making a model instance of each."""
    return [kind(*row) for row in rows.values_list(*_names(kind))]


@cache
def _names(kind: "type[DataclassInstance]") -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def assign(row: models.Model, value: "DataclassInstance") -> None:
    """The way back: put an engine value's fields on its row."""
    for field in fields(value):
        held = getattr(value, field.name)
        setattr(row, field.name, list(held) if isinstance(held, tuple) else held)
