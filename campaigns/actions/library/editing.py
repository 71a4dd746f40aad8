"""Where a GM's own tables meet play. They are not game state, so no journal has their edits."""

from functools import reduce
from operator import or_
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns import journal
from campaigns.models import Campaign, Expedition, played_tables
from campaigns.models.paths import campaigns_using
from rules import library_undo, linking
from rules.engine.errors import Refusal
from rules.engine.library.tables import RollTable
from rules.engine.words import some
from rules.models import Environment, GrindOrder, Owned, Table
from rules.storage import Library

# What a table can be to an environment.
ROLES = ("events", "encounters")


def _redraw(thing: Owned) -> None:
    """Open pages, and what is cached for them, follow a campaign's revision."""
    using = campaigns_using(type(thing), pk=thing.pk).filter(hidden_at=None)
    for campaign in using.order_by("pk"):
        with journal.locked(campaign, **journal.all_changed()):
            pass


@transaction.atomic
def edit_environment(environment: Environment, **changes: Any) -> None:
    if changes:
        library_undo.remember(environment)
    for field, value in changes.items():
        setattr(environment, field, value)
    environment.save(update_fields=list(changes))
    _redraw(environment)


def save_table(table: Table) -> None:
    linking.follow_renaming(table)
    table.save()
    _redraw(table)


def undo(owner: User, change_id: int) -> None:
    _redraw(library_undo.undo(owner, change_id))


def found_environment(library: Library, name: str, role: str, table: Table) -> Environment:
    """Its other table is the shared Dungeon's, until the GM chooses one."""
    dungeon = Environment.objects.filter(owner=None, name="Dungeon").first()
    parts = {each: getattr(dungeon, each, None) for each in ROLES} | {role: table}
    return library.add(Environment(name=name, light="", grind_order=usual_order(), **parts))


def with_encounters(library: Library, like: Environment | None, table: RollTable) -> Environment:
    """A GM's own copy of an environment, with a site's own table."""
    parts = {each: getattr(like, each) for each in ("events", "grind_order", "light") if like}
    return library.add(
        Environment(
            name=like.name if like else "Unknown ground",
            encounters=library.import_table(table),
            **parts,
        )
    )


def usual_order() -> GrindOrder | None:
    """With none, Fear the Dark's Grind would do nothing there."""
    shared = GrindOrder.objects.filter(owner=None)
    return shared.filter(name="Dungeon").first() or shared.first()


def users_of(part: Table | GrindOrder) -> QuerySet[Environment]:
    if isinstance(part, Table):
        return Environment.objects.filter(Q(events=part) | Q(encounters=part))
    return Environment.objects.filter(grind_order=part)


def delete_part(part: Table | GrindOrder) -> None:
    if names := [environment.name for environment in users_of(part)]:
        raise Refusal(f"{part} is used by {some(names)}. Choose another there first.")
    if isinstance(part, Table):
        _refuse_if_rolled(part)
    _redraw(part)
    library_undo.delete(part)


def delete_environment(environment: Environment, user: User) -> None:
    uses = {
        "the party is": Q(expedition__environment=environment),
        "a site lies": Q(sites__environment=environment, sites__archived=False),
        "a place lies": Q(places__environment=environment, places__archived=False),
        "a spoor waits": Q(spoors__environment=environment, spoors__archived=False),
    }
    for use, there in uses.items():
        if campaign := campaigns_using(Environment, pk=environment.pk).filter(there).first():
            where = (
                campaign.name if campaign.gms.contains(user) else "a campaign that you have left"
            )
            deleted = ", which can still be restored" if campaign.deleted_at else ""
            raise Refusal(f"{environment} is in use: {use} there, in {where}{deleted}.")
    # An expedition whose beginning was undone still points at its environment.
    Expedition.objects.filter(environment=environment, archived=True).update(environment=None)
    _redraw(environment)
    library_undo.delete(environment)


def _refuse_if_rolled(table: Table) -> None:
    if names := [each.name for each in linking.callers_of(table)]:
        raise Refusal(f"{table} is called by {some(names)}. Change those rows first.")
    playing = reduce(or_, (Q(**{field: table}) for field in played_tables.STOCK))
    if campaign := Campaign.objects.filter(playing).first():
        where = (
            campaign.name
            if campaign.gms.filter(pk=table.owner_id or 0)
            else "A campaign that you have left"
        )
        raise Refusal(f"{where} plays by {table}. Choose another in its Settings first.")
