from campaigns.journal import Game
from campaigns.models import Expedition, Spoor
from rules.engine import turn
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind
from rules.engine.words import count, dice_count, duration, sentence
from rules.models import Environment


def current(game: Game) -> Expedition:
    campaign = game.campaign
    if not (campaign.has_expedition and campaign.expedition_id):
        raise Refusal("No expedition is under way. Begin one first.")
    game.depend_on(campaign, "expedition_id")
    return game.get(Expedition, campaign.expedition_id)


def _announce(game: Game, label: str, text: str, detail: str = "") -> None:
    game.label(label)
    game.tell(Event(Kind.EXPEDITION, sentence(text), detail, public=True))


def begin(game: Game, name: str, environment: Environment | None) -> None:
    if not game.campaign.has_expedition:
        raise Refusal("This campaign has no expedition rules. Choose them in Settings.")
    if game.campaign.expedition_id:
        raise Refusal("An expedition is already under way.")
    expedition = game.create(Expedition(name=name, environment=environment))
    game.campaign.expedition = game.entry.expedition = expedition
    _announce(game, "beginning the expedition", f"The expedition begins: {name}")


def end(game: Game) -> None:
    expedition = current(game)
    expedition.environment = game.campaign.expedition = None
    for spoor in game.all(Spoor):
        spoor.archived = True
    lasted = f"{count(expedition.turn, 'turn')} · {duration(expedition.seconds)}"
    _announce(game, "ending the expedition", f"The expedition ends: {expedition.name}", lasted)


def travel(game: Game, environment: Environment | None) -> None:
    expedition = current(game)
    if expedition.environment != environment:
        expedition.environment = environment
        place = environment.name if environment else "somewhere uncharted"
        _announce(game, f"the move to {place}", f"The party moves on: {place}")


def set_peril(game: Game, in_peril: bool) -> None:
    expedition = current(game)
    if expedition.in_peril != in_peril:
        expedition.in_peril = in_peril
        state = "peril" if in_peril else "safety"
        _announce(game, f"the switch to {state}", f"The party is in {state}")


def correct_pool(game: Game, size: int) -> None:
    expedition = current(game)
    was = turn.pool_size(expedition.pool, game.party, game.campaign.rules)
    expedition.pool = size
    game.label("the pool’s correction")
    text = f"The pool is set to {dice_count(size)}."
    game.tell(Event(Kind.EXPEDITION, text, f"was {was}", public=True, routine=True))


def clear_spoor(game: Game, spoor_id: int) -> None:
    current(game)
    spoor = game.get(Spoor, spoor_id)
    spoor.archived = True
    game.label("clearing the spoor")
    game.tell(Event(Kind.EXPEDITION, "The waiting spoor is cleared.", str(spoor), routine=True))
