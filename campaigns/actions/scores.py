"""A Score, and the Friction event that hangs over it."""

from campaigns.actions import crews
from campaigns.journal import Game
from campaigns.models import Crew, FrictionRoll
from rules.engine import crew as engine
from rules.engine.errors import Refusal
from rules.engine.events import Tone
from rules.engine.words import count
from rules.models import Operation


def start(game: Game, name: str, operation: Operation) -> None:
    crew, rules = crews.current(game), game.campaign.crew_rules
    step = engine.start_score(crew.as_value(), rules, downtime_begun=crew.downtime().exists())
    crew.cycle, crew.score, crew.operation = crew.cycle + 1, name, operation.name
    crews.apply(game, crew, step)
    crews.tell(game, f"A Score begins: {name}", operation.name)
    if crew.roll_id and not _roll(game, crew).operation:
        pick_column(game, operation)
    game.label("the start of the Score")


def add_friction(game: Game, amount: int, reason: str) -> None:
    crew = crews.current(game)
    moved = crews.apply(game, crew, engine.add_friction(crew.as_value(), amount, reason))
    game.label("the added Friction")
    crews.tell(game, f"Strain builds: {moved}", reason, tone=Tone.HARM)


def burn(game: Game, complications: list[str]) -> None:
    crew = crews.current(game)
    moved = crews.apply(game, crew, engine.burn(crew.as_value(), complications))
    game.label("the burn")
    burned = count(len(complications), "point")
    crews.tell(game, f"The GM burns {burned}: {moved}", " · ".join(complications), tone=Tone.HARM)


def end(game: Game, fallout: engine.Fallout) -> None:
    crew, rules = crews.current(game), game.campaign.crew_rules
    moved = crews.apply(game, crew, engine.end_score(crew.as_value(), crew.score, fallout, rules))
    crew.roll = None
    game.label("the end of the Score")
    parts = " · ".join(f"{cause} {amount:+}" for cause, amount in fallout.parts(rules))
    crews.tell(game, f"{crew.score} is over: {moved}", parts)


def _roll(game: Game, crew: Crew) -> FrictionRoll:
    if crew.roll_id is None:
        raise Refusal("No Friction event is pending.")
    return game.get(FrictionRoll, crew.roll_id)


def pick_column(game: Game, operation: Operation) -> None:
    """Read the same roll against another operation type. The new text is a new secret."""
    roll = _roll(game, crews.current(game))
    text = operation.event(roll.result)
    if (roll.operation, roll.text) != (operation.name, text):
        roll.operation, roll.text, roll.revealed = operation.name, text, False
        game.label("the change of column")
        crews.tell(game, f"Friction event, {roll}", f"the {operation} column", public=False)


def reveal(game: Game) -> None:
    roll = _roll(game, crews.current(game))
    if not roll.operation:
        raise Refusal("Pick the event’s column first.")
    if roll.revealed:
        raise Refusal("The Friction event has been revealed already.")
    roll.revealed = True
    game.label("the reveal")
    crews.tell(game, f"Friction event, {roll}", roll.operation)
