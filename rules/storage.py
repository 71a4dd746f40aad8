"""Storing tables, Grind orders and environments: a GM's own, or with no owner the shared ones."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import transaction

from rules.engine import creatures
from rules.engine.errors import Refusal
from rules.engine.library import tables
from rules.engine.words import excerpt
from rules.importers.tables.draft import MAX_NAME
from rules.models import Environment, GrindOrder, Owned, Row, Table
from rules.models.bestiary import Creature
from rules.models.tables import ROW_COLUMNS

Kept = TypeVar("Kept", bound=Owned)

# What one GM can keep. The shared library has no limit.
LIMITS: dict[type[Owned], int] = {Table: 1_000, Creature: 5_000, Environment: 200, GrindOrder: 200}
MAX_ROWS_IN_ALL = 100_000


class Library:
    """Get one from `opened`."""

    def __init__(self, owner: User | None) -> None:
        self.owner = owner

    def add(self, new: Kept) -> Kept:
        new.owner = self.owner
        new.save()
        return new

    def add_table(self, table: tables.RollTable) -> Table:
        stored = self.add(Table(name=table.name, dice=str(table.dice)))
        Row.objects.bulk_create(
            Row(table=stored, **{name: getattr(row, name) for name in ROW_COLUMNS})
            for row in table.rows
        )
        return stored

    def import_table(self, table: tables.RollTable) -> Table:
        """A table that is here already, row for row, is not stored again by a second tap."""
        rows = set(table.rows)
        for namesake in Table.objects.filter(owner=self.owner, name=table.name, dice=table.dice):
            held = [replace(row, creatures=()) for row in namesake.value().rows]
            if len(held) == len(table.rows) and set(held) == rows:
                return namesake
        return self.add_table(table)

    def import_creatures(self, found: Iterable[creatures.Creature]) -> list[Creature]:
        """Those that are not here already, stat for stat."""
        kept = {each.value() for each in Creature.objects.filter(owner=self.owner)}
        new = [Creature.of(each) for each in dict.fromkeys(found) if each not in kept]
        for each in new:
            each.owner = self.owner
        return Creature.objects.bulk_create(new)

    def copy_table(self, table: Table) -> Table:
        copy = self.add_table(replace(table.value(), name=_copy_name(table)))
        old, new = (each.rows.values_list("id", flat=True) for each in (table, copy))
        ids, link = dict(zip(old, new, strict=True)), Row.creatures.through
        met = link.objects.filter(row__table=table).values_list("row", "creature")
        link.objects.bulk_create(link(row_id=ids[row], creature_id=pk) for row, pk in met)
        return copy

    def copy_creature(self, creature: Creature) -> Creature:
        return self.add(Creature.of(replace(creature.value(), name=_copy_name(creature))))

    def copy_order(self, order: GrindOrder) -> GrindOrder:
        return self.add(GrindOrder(name=_copy_name(order), conditions=order.conditions))

    def copy_environment(self, environment: Environment) -> Environment:
        """With its tables and its order, so that all of it can be edited."""
        copy = Environment(
            name=_copy_name(environment), usual_step=environment.usual_step, light=environment.light
        )
        copy.events = environment.events and self.copy_table(environment.events)
        copy.encounters = environment.encounters and self.copy_table(environment.encounters)
        copy.grind_order = environment.grind_order and self.copy_order(environment.grind_order)
        return self.add(copy)

    def count(self, model: type[Owned]) -> int:
        return model.objects.filter(owner=self.owner).count()

    def count_rows(self) -> int:
        return Row.objects.filter(table__owner=self.owner).count()


@contextmanager
def opened(owner: User | None) -> Iterator[Library]:
    """One transaction, in which the owner's limits hold. Open it before locking any campaign."""
    with transaction.atomic():
        library = Library(owner)
        if owner is None:
            yield library
            return
        User.objects.select_for_update(no_key=True).get(pk=owner.pk)
        had, had_rows = {model: library.count(model) for model in LIMITS}, library.count_rows()
        yield library
        for model, limit in LIMITS.items():
            if library.count(model) > max(had[model], limit):
                kind = model._meta.verbose_name_plural
                raise Refusal(f"A GM can keep {limit:,} {kind} at most. Delete some first.")
        if library.count_rows() > max(had_rows, MAX_ROWS_IN_ALL):
            raise Refusal(
                f"A GM’s tables can hold {MAX_ROWS_IN_ALL:,} rows in all. Delete some first."
            )


def _copy_name(original: Owned) -> str:
    """A copy of something shared takes its place, and its name: players see an environment's."""
    mark = " (copy)" if original.owner_id else ""
    return excerpt(original.name, MAX_NAME - len(mark)) + mark
