"""A GM's library is in no journal, so its last edit or deletion is kept here, to be undone."""

from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import SET_NULL, ManyToOneRel, Model

from rules import linking
from rules.engine.errors import Refusal
from rules.models import Creature, LastChange, Owned, Row, Table

_Fields = dict[str, Any]
_Met = Row.creatures.through


def remember(thing: Owned, kind: str = LastChange.Kind.EDIT) -> None:
    """Call it just before the change is saved. It is what is stored that is kept."""
    model = type(thing)
    fields = model.objects.filter(pk=thing.pk).values().get()
    before: _Fields = {"model": model.__name__, "fields": fields}
    if isinstance(thing, Table):
        before["rows"] = list(thing.rows.values())
        before["met"] = _met(row__table=thing)
    if kind == LastChange.Kind.DELETION:
        before["pointing"] = _pointing_at(thing)
        before.setdefault("met", _met(creature=thing) if isinstance(thing, Creature) else [])
    if thing.owner_id:
        # A new row each time, so that a button drawn for an earlier change finds nothing.
        LastChange.objects.filter(owner=thing.owner_id).delete()
        LastChange.objects.create(
            owner_id=thing.owner_id, kind=kind, name=fields["name"], before=before
        )


def delete(thing: Owned) -> None:
    remember(thing, LastChange.Kind.DELETION)
    thing.delete()


def undo(owner: User, change_id: int) -> Owned:
    """A deleted thing comes back under its old id, and whatever pointed at it does so again."""
    change = LastChange.objects.filter(owner=owner, pk=change_id).first()
    if change is None:
        raise Refusal("That is no longer the last change, so nothing was undone.")
    before = change.before
    thing: Owned = _rebuilt(apps.get_model("rules", before["model"]), before["fields"])
    change.delete()
    if change.kind != LastChange.Kind.DELETION:
        is_redo = change.kind == LastChange.Kind.REVERSAL
        remember(thing, LastChange.Kind.EDIT if is_redo else LastChange.Kind.REVERSAL)
        if isinstance(thing, Table):
            linking.follow_renaming(thing)
    thing.save()
    if isinstance(thing, Table):
        thing.rows.all().delete()
        Row.objects.bulk_create(_rebuilt(Row, each) for each in before["rows"])
    _meet_again(before.get("met", []))
    for label, field, ids in before.get("pointing", []):
        rows = apps.get_model(label)._default_manager.filter(pk__in=ids, **{field: None})
        rows.update(**{field: thing})
    return thing


def _met(**where: Any) -> list[tuple[int, int]]:
    return list(_Met.objects.filter(**where).values_list("row", "creature"))


def _pointing_at(thing: Owned) -> list[tuple[str, str, list[int]]]:
    """The rows whose reference a deletion clears."""
    return [
        (
            each.field.model._meta.label,
            each.field.name,
            list(
                each.field.model._default_manager.filter(**{each.field.name: thing}).values_list(
                    "pk", flat=True
                )
            ),
        )
        for each in thing._meta.get_fields(include_hidden=True)
        if isinstance(each, ManyToOneRel) and each.on_delete is SET_NULL
    ]


def _rebuilt(model: type[Model], fields: _Fields) -> Any:
    """An upgrade may have changed its columns, and an admin may have deleted what it used."""
    row = model()
    for field in model._meta.concrete_fields:
        value = fields.get(field.attname, field.get_default())
        if field.is_relation and field.null:
            target: Any = field.related_model
            value = value if target._default_manager.filter(pk=value).exists() else None
        setattr(row, field.attname, value)
    return row


def _meet_again(met: list[list[int]]) -> None:
    rows = Row.objects.in_bulk(row for row, _ in met)
    creatures = Creature.objects.in_bulk(creature for _, creature in met)
    _Met.objects.bulk_create(
        _Met(row_id=row, creature_id=creature)
        for row, creature in met
        if row in rows and creature in creatures
    )
