"""Where a GM's own tables meet play. They are not game state, so no journal has their edits."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns import journal
from campaigns.actions import expeditions
from campaigns.journal import Game
from campaigns.models import Campaign, Expedition, Pin, Spoor
from rules import linking, taking_back
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind
from rules.importers.coverage import some
from rules.models import Environment, GrindOrder, Owned, Table
from rules.storage import Shelf

# What a table can be to an environment.
ROLES = ("events", "encounters")


def _campaigns_in(place: Environment) -> QuerySet[Campaign]:
    return Campaign.objects.filter(expedition__environment=place).order_by("pk")


def _redraw(thing: Owned) -> None:
    """Open pages, and what is kept for them, follow a campaign's revision."""
    if isinstance(thing, Table):
        showing = Q(pins__table=thing)
    elif isinstance(thing, Environment):
        showing = Q(pins__environment=thing) | Q(pk__in=_campaigns_in(thing))
    else:
        return
    for campaign in Campaign.objects.filter(showing).distinct().order_by("pk"):
        with journal.locked(campaign, party_changed_at=timezone.now()):
            pass


@transaction.atomic
def edit_environment(place: Environment, **changes: Any) -> None:
    if changes:
        taking_back.remember(place)
    for field, value in changes.items():
        setattr(place, field, value)
    place.save(update_fields=list(changes))
    _redraw(place)


def save_table(table: Table) -> None:
    linking.follow_renaming(table)
    table.save()
    _redraw(table)


def take_back(owner: User, change_id: int) -> None:
    _redraw(taking_back.take_back(owner, change_id))


def adopt_environment(game: Game, shelf: Shelf, role: str, table: Table) -> None:
    """Give the party's place a table, in a copy of the GM's own. The party notices nothing."""
    expedition = expeditions.current(game)
    was = expedition.environment or Environment(name=expedition.name, grind_order=_usual_order())
    if was.owner_id:
        raise Refusal(f"{was} is another GM’s. Make a new environment of this table instead.")
    kept = {
        field: getattr(was, field)
        for field in ("name", *ROLES, "grind_order", "usual_step", "light")
    }
    own = shelf.add(Environment(**kept | {role: table}))
    for spoor in game.all(Spoor):
        if spoor.environment_id == expedition.environment_id:
            spoor.environment = own
    for pin in game.all(Pin):
        if was.pk and pin.environment_id == was.pk:
            pin.environment = own
    expedition.environment = own
    game.label(f"the new {role} for {own}")
    text = f"The {role} of {own} now come from {table}."
    game.tell(Event(Kind.EXPEDITION, text, routine=True))


def found_environment(shelf: Shelf, name: str, role: str, table: Table) -> Environment:
    """Its other table is the shared Dungeon's, until the GM chooses one."""
    dungeon = Environment.objects.filter(owner=None, name="Dungeon").first()
    parts = {each: getattr(dungeon, each, None) for each in ROLES} | {role: table}
    return shelf.add(Environment(name=name, grind_order=_usual_order(), **parts))


def _usual_order() -> GrindOrder | None:
    """With none, Fear the Dark's Grind would do nothing there."""
    shared = GrindOrder.objects.filter(owner=None)
    return shared.filter(name="Dungeon").first() or shared.first()


def users_of(part: Table | GrindOrder) -> QuerySet[Environment]:
    if isinstance(part, Table):
        return Environment.objects.filter(Q(events=part) | Q(encounters=part))
    return Environment.objects.filter(grind_order=part)


def delete_part(part: Table | GrindOrder) -> None:
    if names := [place.name for place in users_of(part)]:
        raise Refusal(f"{part} is used by {some(names)}. Choose another there first.")
    _redraw(part)
    taking_back.delete(part)


def delete_environment(place: Environment, user: User) -> None:
    waiting = Campaign.objects.filter(spoors__environment=place, spoors__archived=False)
    for campaigns, use in ((_campaigns_in(place), "the party is"), (waiting, "a spoor waits")):
        if campaign := campaigns.first():
            known = campaign.gms.contains(user)
            where = campaign.name if known else "a campaign that you have left"
            raise Refusal(f"{place} is in use: {use} there, in {where}.")
    # An expedition whose beginning was undone still points at its place.
    Expedition.objects.filter(environment=place, archived=True).update(environment=None)
    _redraw(place)
    taking_back.delete(place)
