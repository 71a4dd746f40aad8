"""What the files in `data/` ship, as rows. docs/releasing.md says how to add to them."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.utils.text import slugify

from rules.engine import procedures

Values = dict[str, Any]

# Plain lists: the files, the list in each, and the model of its rows.
_LISTS = (
    ("rulesets.toml", "expedition", "Ruleset"),
    ("rulesets.toml", "crew", "CrewRuleset"),
    ("gear.toml", "gear", "Gear"),
    ("crew.toml", "upkeep", "Upkeep"),
    ("crew.toml", "entropy", "EntropyLevel"),
    ("crew.toml", "operations", "Operation"),
    ("bestiary/*.toml", "creatures", "Creature"),
)


@dataclass(frozen=True, slots=True)
class Listing:
    model: str
    key: str
    # By field. Another shipped row is given by its key, or by the name that its key is made from.
    values: Values


def listings(folder: Path) -> Iterator[Listing]:
    """Each comes after those that it refers to."""
    for key, procedure in procedures.BY_KEY.items():
        yield _listing("Ruleset", {"name": procedure.label, "draft": str(key)})
    yield _listing("CrewRuleset", "Icarus Burning")
    for pattern, name, model in _LISTS:
        for _, file in _files(folder, pattern):
            yield from (_listing(model, each) for each in file[name])
    for stem, table in _files(folder, "tables/*.toml"):
        yield from _table({"key": stem} | table)
    for stem, given in _files(folder, "environments/*.toml"):
        yield from _environment(stem, given)


def _files(folder: Path, pattern: str) -> Iterator[tuple[str, Values]]:
    for path in sorted(folder.glob(pattern)):
        yield path.stem, tomllib.loads(path.read_text(encoding="utf-8"))


def _listing(model: str, given: Values | str) -> Listing:
    values = {"name": given} if isinstance(given, str) else dict(given)
    key = values.pop("key", None) or values.get("name") or values["level"]
    return Listing(model, slugify(str(key)), values)


def _table(given: Values) -> Iterator[Listing]:
    rows = given.pop("rows")
    yield (table := _listing("Table", given))
    for row in rows:
        values = {"table": table.key, "high": row["low"]} | row
        yield Listing("Row", f"{table.key}/{row['low']}", values)


def _environment(key: str, given: Values) -> Iterator[Listing]:
    name, tables = given["name"], {use: f"{key}-{use}" for use in ("events", "encounters")}
    for use, table in tables.items():
        yield from _table({"key": table, "name": f"{name} {use}"} | given[use])
    conditions = "\n".join(given["grind_order"])
    yield _listing("GrindOrder", {"key": key, "name": name, "conditions": conditions})
    yield _listing("Environment", given | tables | {"key": key, "grind_order": key})
