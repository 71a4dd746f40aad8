"""Making an item or an encounter of a table's result."""

from campaigns.actions.fights import encounters
from campaigns.actions.library import table_rolls
from campaigns.actions.party import sheet_import
from campaigns.journal import Game
from campaigns.models import Character


def make_item(game: Game, event_id: int, character_id: int | None = None) -> None:
    """It is read as a typed gear list is, so a price, a die and coins all count."""
    loose = "put on the ground" if game.campaign.is_afield else "put in the stash"
    how = f"given to {game.get(Character, character_id)}" if character_id else loose
    _, results = table_rolls.use(game, event_id, how)
    lines = "\n".join(" ".join(each.text.split()).rstrip(".:") for each in results)
    sheet_import.add_list(game, character_id, lines)


def make_encounter(game: Game, event_id: int) -> None:
    event, results = table_rolls.use(game, event_id, "made an encounter")
    encounters.begin(game, results, encounters.group_in_play(game), seen=event.revealed)
