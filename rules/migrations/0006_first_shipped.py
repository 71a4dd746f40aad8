"""Finds the rows that 0002 made, however an admin has changed them, and notes what they were."""

from collections import Counter, defaultdict
from importlib import import_module
from typing import Any

from django.db import migrations
from django.utils.text import slugify

first_release = import_module("rules.migrations.0002_library")


def first_rows() -> dict[str, dict[str, Any]]:
    """For each model, its rows in the order they were made. A reference is a model and a key."""
    rows: dict[str, dict[str, Any]] = defaultdict(dict)

    def note(model: str, **values: Any) -> tuple[str, str]:
        if model == "Row":
            key = f"{values['table'][1]}/{values['low']}"
        else:
            key = slugify(str(values.get("name", values.get("level"))))
        rows[model][key] = values
        return model, key

    first_release.fill(note)
    return rows


def first_id(here: Any, made: Any) -> int:
    """It is 1, unless a first try at 0002 was cut short and used up some of PostgreSQL's ids."""
    votes = Counter[int]()
    for place, values in enumerate(made):
        plain = {name: value for name, value in values.items() if not isinstance(value, tuple)}
        votes.update(pk - place for pk in here.filter(**plain).values_list("pk", flat=True))
    return min((pk for pk, count in votes.items() if count > len(made) / 2), default=1)


def record(apps: Any, schema_editor: Any) -> None:
    Shipped, rows, ids = apps.get_model("rules", "Shipped"), first_rows(), {}
    for model, made in rows.items():
        here = apps.get_model("rules", model).objects.all()
        if hasattr(here.model, "owner"):
            here = here.filter(owner=None)
        elif model == "Row":
            here = here.filter(table__owner=None)
        present = set(here.values_list("pk", flat=True))
        for pk, key in enumerate(made, first_id(here, made.values())):
            ids[model, key] = pk if pk in present else None
    Shipped.objects.bulk_create(
        Shipped(
            model=model,
            key=key,
            row_id=ids[model, key],
            fingerprint={name: ids.get(value, value) for name, value in values.items()},
        )
        for model, made in rows.items()
        for key, values in made.items()
    )


def forget(apps: Any, schema_editor: Any) -> None:
    apps.get_model("rules", "Shipped").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("rules", "0005_shipped")]

    operations = [migrations.RunPython(record, forget)]
