"""Model fields that hold the engine's values."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rules.engine import creatures, dice
from rules.engine.errors import Refusal

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Row = TypeVar("Row", bound=models.Model)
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


class DamageField(models.CharField[str, str]):
    """An attack's dice, in normal form: `d8`, or `d8+d8`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["max_length"] = 40
        super().__init__(*args, **kwargs)

    def to_python(self, value: Any) -> str:
        with refusal_as_invalid():
            return creatures.show_damage(creatures.read_damage(str(value))) if value else ""


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def choices(members: Iterable[StrEnum]) -> list[tuple[str, str]]:
    return [(each.value, each.replace("_", " ").capitalize()) for each in members]


def as_value(row: models.Model, kind: type[Value], **given: Any) -> Value:
    """The engine's frozen value for a row that has fields of the same names."""
    held = vars(row)
    return kind(**{name: held[name] for name in _names(kind) if name not in given} | given)


@cache
def _names(kind: "type[DataclassInstance]") -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def as_row(value: "DataclassInstance", model: type[Row], but: str = "") -> Row:
    """A new row, not yet saved, for an engine value."""
    return model(**{name: getattr(value, name) for name in _names(type(value)) if name != but})


def assign(row: models.Model, value: "DataclassInstance") -> None:
    """The way back: put an engine value's fields on its row."""
    for field in fields(value):
        held = getattr(value, field.name)
        setattr(row, field.name, list(held) if isinstance(held, tuple) else held)


def overridden(kind: type, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a campaign's house rules that are fields of `kind`."""
    return {each.name: overrides[each.name] for each in fields(kind) if each.name in overrides}
