"""Repairing an item outside a breather, which depends on both the expedition and the crew."""

from campaigns.actions.crew import downtime
from campaigns.journal import Game
from campaigns.models import Item
from rules.engine import party
from rules.engine.crew.cycle import Phase
from rules.engine.errors import Refusal
from rules.engine.party import Party, mishaps


def repair(game: Game, item_id: int) -> None:
    """Outside a breather: in safety, between expeditions, or in the crew's Downtime."""
    expedition, crew = game.campaign.expedition, game.campaign.crew
    afoot = expedition if game.campaign.has_expedition else None
    phase = crew.phase if crew and game.campaign.has_crew else None
    if afoot and afoot.in_peril and phase != Phase.DOWNTIME:
        raise Refusal("In peril, damaged gear takes a breather, and broken gear waits for safety.")
    if phase == Phase.SCORE and not afoot:
        raise Refusal("In the middle of a Score there is no time. Repairs wait for Downtime.")
    item, now = game.get(Item, item_id).as_value(), game.party
    if phase == Phase.DOWNTIME:
        downtime.repair(game, _repairer(game, now, item), item_id)
        return
    game.party, event = mishaps.repair(now, item, downtime=True)
    game.label(f"the repair of {item.name}")
    game.log(event)


def _repairer(game: Game, now: Party, item: party.Item) -> int:
    """Whose downtime action it is: its carrier's, or else that of whoever has taken fewest."""
    if (carrier := now.carrier(item)) and carrier in now.adventurers:
        return carrier.id
    if not (now.adventurers and game.campaign.crew):
        raise Refusal("In Downtime a repair is someone’s action, and nobody is here to take it.")
    taken = list(game.campaign.crew.downtime().values_list("character", flat=True))
    return min((each.id for each in now.adventurers), key=taken.count)
