"""Watches rows for changes, so that only changed fields are saved, and each is recorded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict, TypeVar, cast

from django.db.models import Model

Row = TypeVar("Row", bound=Model)


# A model's name, a row's id and one of its columns.
Cell = tuple[str, int, str]


class Change(TypedDict):
    """One row's part of an entry. Undo needs every `after` to hold still, and sets `before`.

    A field that is in `after` alone was not changed, but the entry depends on it.
    """

    model: str
    id: int
    before: dict[str, Any]
    after: dict[str, Any]


def cells(changes: Iterable[Change], side: Literal["before", "after"]) -> dict[Cell, Any]:
    return {
        (change["model"], change["id"], name): value
        for change in changes
        for name, value in change[side].items()
    }


def is_creation(change: Change) -> bool:
    return "id" in change["after"] and change["before"] == {"archived": True}


def written(change: Change) -> set[Cell]:
    return set(cells([change], "after" if is_creation(change) else "before"))


def values_of(row: Model) -> dict[str, Any]:
    """A shallow copy: replace a JSON field's list or dict, and never change it in place."""
    held = vars(row)
    return {each.attname: held[each.attname] for each in row._meta.concrete_fields}


@dataclass
class Watched:
    row: Model
    loaded: dict[str, Any]
    created: bool = False
    pinned: set[str] = field(default_factory=set)

    def changed(self) -> list[str]:
        held = vars(self.row)
        return [name for name, value in self.loaded.items() if held[name] != value]

    def change(self, changed: list[str]) -> Change:
        now = values_of(self.row)
        if self.created:
            before, after = {"archived": True}, now
        else:
            before = {name: self.loaded[name] for name in changed}
            after = {name: now[name] for name in (*changed, *sorted(self.pinned))}
        return Change(model=type(self.row).__name__, id=self.row.pk, before=before, after=after)


class Tracker:
    def __init__(self) -> None:
        self._rows: dict[type[Model], dict[int, Watched]] = defaultdict(dict)

    def watch(self, row: Row, *, created: bool = False) -> Row:
        """Returns the one instance that stands for this row, which may have changed already."""
        watched = self._rows[type(row)]
        if row.pk not in watched:
            watched[row.pk] = Watched(row, values_of(row), created)
        return cast(Row, watched[row.pk].row)

    def find(self, model: type[Row], pk: int) -> Row | None:
        watched = self._rows[model].get(pk)
        return cast(Row, watched.row) if watched else None

    def rows(self, model: type[Row]) -> Iterator[Row]:
        watched = self._rows[model]
        return (cast(Row, watched[pk].row) for pk in sorted(watched))

    def everything(self) -> list[Watched]:
        return [each for watched in self._rows.values() for each in watched.values()]

    def pin(self, row: Model, *names: str) -> None:
        self._rows[type(row)][row.pk].pinned.update(names)

    def touched(self, *models: type[Model]) -> bool:
        every = (each for model in models for each in self._rows[model].values())
        return any(each.created or each.changed() for each in every)

    def save(self) -> list[Change]:
        """At most one query for each model, however many of its rows changed."""
        changes = []
        for model, watched in self._rows.items():
            changed = {pk: each.changed() for pk, each in watched.items()}
            rows = [watched[pk].row for pk, names in changed.items() if names]
            fields = sorted({name for names in changed.values() for name in names})
            if len(rows) == 1:
                rows[0].save(update_fields=fields)
            elif rows:
                model._default_manager.bulk_update(rows, fields)
            changes += [
                each.change(changed[pk])
                for pk, each in watched.items()
                if changed[pk] or each.created or each.pinned
            ]
        return changes
