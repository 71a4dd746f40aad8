"""Fills a new database's shared library from the files in `data/`."""

import tomllib
from pathlib import Path
from typing import Any

from django.apps.registry import Apps

DATA = Path(__file__).with_name("data")


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def install(apps: Apps, schema_editor: object = None) -> None:
    """A migration runs this, so it takes its models from `apps`."""

    def create(model: str, **values: Any) -> Any:
        return apps.get_model("rules", model).objects.create(**values)

    create("Ruleset", name="Jewelsea", draft="jewelsea")
    create("Ruleset", name="Fear the Dark", draft="fear_the_dark")
    create("CrewRuleset", name="Icarus Burning")

    for gear in _read(DATA / "gear.toml")["gear"]:
        create("Gear", **gear)

    crew = _read(DATA / "crew.toml")
    for name in crew["upkeep"]:
        create("Upkeep", name=name)
    for level in crew["entropy"]:
        create("EntropyLevel", **level)
    for operation in crew["operations"]:
        create("Operation", **operation)

    for place in map(_read, sorted(DATA.glob("environments/*.toml"))):
        name, tables = place["name"], {}
        for use in ("events", "encounters"):
            tables[use] = create("Table", name=f"{name} {use}", dice=place[use]["dice"])
            for row in place[use]["rows"]:
                create("Row", table=tables[use], **row)
        order = create("GrindOrder", name=name, conditions="\n".join(place["grind_order"]))
        create("Environment", name=name, grind_order=order, **tables)
