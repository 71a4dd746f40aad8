"""Giving the environment where the party stands one of the GM's tables."""

from campaigns.actions.expedition import expeditions
from campaigns.actions.library import editing
from campaigns.actions.party import groups
from campaigns.journal import Game
from campaigns.models import Pin, Place, Site, Spoor
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind
from rules.models import Environment, Table
from rules.storage import Library


def adopt_environment(game: Game, library: Library, role: str, table: Table) -> None:
    """Give the party's environment a table, in a copy that the GM owns."""
    expedition = expeditions.current(game)
    was = expedition.environment or Environment(
        name=expedition.name, grind_order=editing.usual_order()
    )
    if was.owner_id:
        raise Refusal(f"{was} is another GM’s. Make a new environment of this table instead.")
    kept = {
        field: getattr(was, field)
        for field in ("name", *editing.ROLES, "grind_order", "usual_step", "light")
    }
    own = library.add(Environment(**kept | {role: table}))
    for spoor in game.all(Spoor):
        if spoor.environment_id == expedition.environment_id:
            spoor.environment = own
    for pin in game.all(Pin):
        if was.pk and pin.environment_id == was.pk:
            pin.environment = own
    for group in groups.every(game)[:1]:
        place = game.get(Place, group.place_id)
        (place if place.environment_id else game.get(Site, place.site_id)).environment = own
        group.environment = own
    expedition.environment = own
    game.label(f"the new {role} for {own}")
    text = f"The {role} of {own} now come from {table}."
    game.log(Event(Kind.EXPEDITION, text, routine=True))
