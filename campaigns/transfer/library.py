"""Fits a file's rules and tables to this server, and leaves its shared library as it is."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import asdict
from operator import attrgetter
from typing import Any, TypeVar

from django.contrib.auth.models import User

from campaigns.transfer.linking import keep_links
from campaigns.transfer.reading import Contents
from campaigns.transfer.sections import ROWS, Ids
from rules.engine.errors import Refusal
from rules.models import CrewRuleset, Environment, GrindOrder, Owned, Row, Ruleset, Table
from rules.models.bestiary import Creature
from rules.models.tables import ROW_COLUMNS

OwnedRow = TypeVar("OwnedRow", bound=Owned)
Rules = TypeVar("Rules", Ruleset, CrewRuleset)


def adopt_rules(contents: Contents) -> None:
    """Give the campaign the nearest rulesets here, and house rules to make up any difference."""
    campaign = contents.campaign
    if wanted := contents.expedition_rules:
        offered = list(Ruleset.objects.filter(draft=wanted.draft))
        kind = f"{wanted.procedure.label} ruleset"
        campaign.ruleset = _nearest(wanted, offered, campaign.house_rules, kind)
    if crew := contents.crew_rules:
        every = list(CrewRuleset.objects.all())
        campaign.crew_ruleset = _nearest(crew, every, campaign.house_rules, "crew ruleset")


def _nearest(wanted: Rules, offered: list[Rules], house_rules: dict[str, Any], kind: str) -> Rules:
    if not offered:
        raise Refusal(f"This server has no {kind}. Ask its admin to add one, then import again.")
    values = {
        rule: value for rule, value in asdict(wanted.value({})).items() if rule in vars(wanted)
    }

    def differences(ruleset: Rules) -> set[str]:
        return {rule for rule in values if getattr(ruleset, rule) != values[rule]}

    def distance(ruleset: Rules) -> tuple[bool, int]:
        return ruleset.name != wanted.name, len(differences(ruleset) - house_rules.keys())

    nearest = min(offered, key=distance)
    overridden = differences(nearest) | house_rules.keys()
    house_rules.update({rule: values[rule] for rule in values if rule in overridden})
    return nearest


def adopt_tables(contents: Contents, owner: User) -> Ids:
    """The file's tables, orders and environments become the owner's, unless they have the same."""
    keep_links(contents, owner)
    creature_ids, _ = _adopt(Creature, contents, owner, Creature.value)
    rows: dict[int, list[Any]] = defaultdict(list)
    for row in sorted(contents.all(Row), key=lambda row: (row.low, row.high)):
        vars(row)["creatures_ids"] = [creature_ids[pk] for pk in vars(row)["creatures_ids"]]
        rows[row.table_id].append(row)

    def table_key(table: Table) -> Hashable:
        held = rows[table.pk] if table._state.adding else table.rows.all()
        return table.dice, tuple(map(_row_key, held))

    table_ids, made = _adopt(Table, contents, owner, table_key, "rows__creatures")
    for local in made:
        for row in rows[local]:
            row.table_id = table_ids[local]
    new_rows = [row for local in made for row in rows[local]]
    ROWS.link("creatures", Row.objects.bulk_create(new_rows, batch_size=1000))

    order_ids, _ = _adopt(GrindOrder, contents, owner, lambda order: order.conditions)
    for environment in contents.all(Environment):
        environment.events_id = environment.events_id and table_ids[environment.events_id]
        environment.encounters_id = (
            environment.encounters_id and table_ids[environment.encounters_id]
        )
        environment.grind_order_id = (
            environment.grind_order_id and order_ids[environment.grind_order_id]
        )
    parts = attrgetter("events_id", "encounters_id", "grind_order_id", "usual_step", "light")
    place_ids, _ = _adopt(Environment, contents, owner, parts)
    return {Creature: creature_ids, Table: table_ids, Environment: place_ids}


def _row_key(row: Row) -> Hashable:
    is_brought = row._state.adding
    met = vars(row)["creatures_ids"] if is_brought else (each.pk for each in row.creatures.all())
    return attrgetter(*ROW_COLUMNS)(row), frozenset(met)


def _adopt(
    model: type[OwnedRow],
    contents: Contents,
    owner: User,
    key: Callable[[OwnedRow], Hashable],
    *related: str,
) -> tuple[dict[int, int], list[int]]:
    """The server's id for each of the file's, and the file's ids of those that had to be made."""
    brought = {row.pk: row for row in contents.all(model)}
    named = model.objects.open_to(owner).filter(name__in={row.name for row in brought.values()})
    here = defaultdict(list)
    for row in named.prefetch_related(*related).order_by("-id"):
        here[row.name, key(row)].append(row)
    made = []
    for local, row in brought.items():
        # Each is taken once: two environments that are alike still keep a spoor each.
        if same := here[row.name, key(row)]:
            brought[local] = same.pop()
        else:
            row.pk, row.owner = None, owner
            made.append(local)
    model.objects.bulk_create(brought[local] for local in made)
    return {local: row.pk for local, row in brought.items()}, made
