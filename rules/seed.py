"""Brings the shared library up to what `data/` ships. An admin's edits and deletions stand."""

from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import transaction
from django.utils.text import slugify

from rules.catalog import Listing, Values, listings

DATA = Path(__file__).with_name("data")

# Their fields explain one another: a row's creatures are those of its text. So after an edit to
# anything but its name, such a row is left whole. Any other row follows field by field.
_ALL_OF_A_PIECE = {"Row", "Operation"}


def install(apps: Apps) -> None:
    """It follows every `migrate`, and writes nothing when there is nothing new."""
    with transaction.atomic():
        library = _Library(apps)
        for listing in listings(DATA):
            library.receive(listing)


class _Library:
    def __init__(self, apps: Apps) -> None:
        self.apps, self.ledger = apps, apps.get_model("rules", "Shipped").objects
        self.shipped = {(each.model, each.key): each for each in self.ledger.all()}
        self.rows = self._rows()
        gone = [
            each.pk for key, each in self.shipped.items() if each.row_id and key not in self.rows
        ]
        self.ledger.filter(pk__in=gone).update(row_id=None)

    def _rows(self) -> dict[tuple[str, str], Any]:
        rows: dict[tuple[str, str], Any] = {}
        for name in {name for name, _ in self.shipped}:
            model = self.apps.get_model("rules", name)
            ids = {key: each.row_id for key, each in self.shipped.items() if each.model == name}
            links = (field.name for field in model._meta.many_to_many)
            found = model.objects.prefetch_related(*links).in_bulk(ids.values())
            rows |= {key: found[pk] for key, pk in ids.items() if pk in found}
        return rows

    def receive(self, listing: Listing) -> None:
        model, key = self.apps.get_model("rules", listing.model), (listing.model, listing.key)
        find = model._meta.get_field
        values = {name: self._stored(find(name), value) for name, value in listing.values.items()}
        if key not in self.shipped:
            self._add(model, listing, values)
        elif key in self.rows and self.shipped[key].fingerprint is not None:
            _update(self.rows[key], self.shipped[key], values)

    def _stored(self, field: Any, value: Any) -> Any:
        """A value from a file, as the database holds it."""
        if field.many_to_many:
            return sorted({pk for name in value if (pk := self._id(field, name))})
        return self._id(field, value) if field.is_relation else field.to_python(value)

    def _id(self, field: Any, name: str) -> int | None:
        key = field.related_model.__name__, slugify(name)
        if key not in self.shipped:
            raise LookupError(f"{field} names “{name}”, which is not shipped.")
        return self.rows[key].pk if key in self.rows else None

    def _add(self, model: Any, listing: Listing, values: Values) -> None:
        row, fingerprint = self._namesake(model, values), None
        if row is None and not self._is_homeless(listing):
            row, fingerprint = _write(model(), values), values
        key = listing.model, listing.key
        self.shipped[key] = self.ledger.create(
            model=listing.model, key=listing.key, row_id=row and row.pk, fingerprint=fingerprint
        )
        if row:
            self.rows[key] = row

    def _namesake(self, model: Any, values: Values) -> Any:
        """What an admin added before we did stands in for ours."""
        called = "name" if "name" in values else "level"
        if called not in values:
            return None
        shared = model.objects.filter(owner=None) if hasattr(model, "owner") else model.objects
        return shared.filter(**{called: values[called]}).first()

    def _is_homeless(self, listing: Listing) -> bool:
        """A row of a table that is deleted, or is an admin's own."""
        if listing.model != "Row":
            return False
        table = "Table", listing.values["table"]
        return table not in self.rows or self.shipped[table].fingerprint is None


def _update(row: Any, shipped: Any, values: Values) -> None:
    defaults = {name: _default(row, name) for name in (*values, *shipped.fingerprint)}
    old, new = defaults | shipped.fingerprint, defaults | values
    edited = {name for name in new if _held(row, name) not in (old[name], new[name])}
    if shipped.model in _ALL_OF_A_PIECE and edited - {"name"}:
        return
    if changes := {name: new[name] for name in new.keys() - edited if new[name] != old[name]}:
        _write(row, changes)
        shipped.fingerprint |= changes
        shipped.save()


def _default(row: Any, name: str) -> Any:
    field = row._meta.get_field(name)
    return [] if field.many_to_many else field.get_default()


def _held(row: Any, name: str) -> Any:
    field = row._meta.get_field(name)
    value = field.value_from_object(row)
    return sorted(each.pk for each in value) if field.many_to_many else value


def _write(row: Any, values: Values) -> Any:
    links = {field.name for field in row._meta.many_to_many} & values.keys()
    for name in values.keys() - links:
        setattr(row, row._meta.get_field(name).attname, values[name])
    row.save()
    for name in links:
        getattr(row, name).set(values[name])
    return row
