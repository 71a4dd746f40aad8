"""Checks on one JSON value. Each returns the value, or refuses it with the reason."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers.source import printable

Record = dict[str, Any]
Check = Callable[[Any], Any]

# SQLite takes any integer. These fit PostgreSQL's columns, with room for play to go on.
LARGEST = {models.SmallIntegerField: 30_000, models.BigIntegerField: 10**15}
LARGEST_INTEGER = 10**9

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def quoted(value: Any) -> str:
    """Enough of a value to find it by, fit to print whatever it holds."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, str):
        return f"“{printable(excerpt(value))}”"
    return excerpt(json.dumps(value))


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise Refusal(f"it must be true or false, not {quoted(value)}.")
    return value


def whole(low: int, high: int) -> Check:
    def check(value: Any) -> int:
        if type(value) is not int:
            raise Refusal(f"it must be a whole number, not {quoted(value)}.")
        if not low <= value <= high:
            raise Refusal(f"it must be from {low:,} to {high:,}, not {quoted(value)}.")
        return value

    return check


local_id = whole(1, LARGEST_INTEGER)


def text(longest: int | None, *, blank: bool = True) -> Check:
    def check(value: Any) -> str:
        if not isinstance(value, str):
            raise Refusal(f"it must be text, not {quoted(value)}.")
        if longest and len(value) > longest:
            raise Refusal(f"it has {len(value):,} characters, and {longest:,} is the most.")
        if found := _UNSTORABLE.search(value):
            raise Refusal(f"it holds U+{ord(found[0]):04X}, which cannot be stored as text.")
        if not (blank or value.strip()):
            raise Refusal("it cannot be blank.")
        return value

    return check


def moment(value: Any) -> datetime:
    try:
        at = datetime.fromisoformat(text(40)(value))
    except ValueError:
        at = datetime.min
    if at.tzinfo is None or not 1970 <= at.year <= 9000:
        raise Refusal(f"it must be a time like 2025-12-31T20:30:00+00:00, not {quoted(value)}.")
    return at.astimezone(UTC)


def optional(check: Check) -> Check:
    return lambda value: None if value is None else check(value)


def list_of(check: Check, fewest: int, most: int) -> Check:
    def checked(value: Any) -> list[Any]:
        if not isinstance(value, list):
            raise Refusal(f"it must be a list, not {quoted(value)}.")
        if not fewest <= len(value) <= most:
            wanted = most if fewest == most else f"from {fewest} to {most:,}"
            raise Refusal(f"it must list {wanted}, not {len(value):,}.")
        return [check(each) for each in value]

    return checked


@dataclass(frozen=True, slots=True)
class Added:
    """The check of a member that older files lack, and what makes its value for them."""

    check: Check
    default: Callable[[], Any]

    def __call__(self, value: Any) -> Any:
        return self.check(value)


def members(
    value: Any, known: Collection[str], *, required: bool = True, but: Collection[str] = ()
) -> Record:
    """An object with no member that we would have to drop, and all `but` some that we need."""
    if not isinstance(value, dict):
        raise Refusal(f"it must be an object, not {quoted(value)}.")
    for name in value:
        if name not in known:
            raise Refusal(f"{quoted(name)} is not part of the format.")
    if required and len(value) < len(known):
        for name in known:
            if name not in value and name not in but:
                raise Refusal(f"“{name}” is missing.")
    return value


def record(checks: Mapping[str, Check], *, required: bool = True) -> Check:
    added = {name: each for name, each in checks.items() if required and isinstance(each, Added)}

    def checked(value: Any) -> Record:
        clean = {}
        for name, member in members(value, checks, required=required, but=added).items():
            try:
                clean[name] = checks[name](member)
            except Refusal as refusal:
                raise Refusal(f"in “{name}”, {refusal}") from None
        return clean | {name: each.default() for name, each in added.items() if name not in clean}

    return checked


def of_field(field: "models.Field[Any, Any]") -> Check:
    """The JSON type that a plain field takes, and then the field's own validators."""
    if isinstance(field, models.BooleanField):
        return flag
    if isinstance(field, models.DateTimeField):
        return moment
    if isinstance(field, models.IntegerField):
        most = next((n for kind, n in LARGEST.items() if isinstance(field, kind)), LARGEST_INTEGER)
        typed = whole(0 if "Positive" in field.get_internal_type() else -most, most)
    else:
        typed = text(field.max_length)

    def check(value: Any) -> Any:
        try:
            return field.clean(typed(value), None)
        except ValidationError as error:
            reason = error.messages[0]
            raise Refusal(f"{quoted(value)} will not do. {reason}") from None

    return optional(check) if field.null else check
