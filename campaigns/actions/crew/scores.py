"""A Score, and the Friction event that hangs over it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from campaigns.actions.crew import clocks, counters, crews, factions, preparations
from campaigns.journal import Game
from campaigns.models import Crew, Faction, FrictionRoll, Page
from rules.engine.crew import cycle as engine
from rules.engine.crew.score import Effect, Position
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone, say
from rules.engine.library import tables
from rules.engine.words import count
from rules.models.crew import EventCells


class Payoff(NamedTuple):
    rep: int = 0
    coin: int = 0
    # Each faction's id, and its change of status.
    statuses: tuple[tuple[int, int], ...] = ()
    at_war: bool = False


def start(
    game: Game,
    name: str,
    operation: EventCells,
    target_id: int | None = None,
    patron_id: int | None = None,
) -> None:
    crew, rules = crews.current(game), game.campaign.crew_rules
    step = engine.start_score(crew.as_value(), rules, downtime_begun=crew.downtime().exists())
    crew.cycle, crew.score, crew.operation = crew.cycle + 1, name, operation.name
    crews.apply(game, crew, step)
    wording = "A Score begins: {score}."
    crews.announce(game, "score.started", wording, detail=operation.name, score=name)
    crew.target, crew.patron = (
        game.get(Faction, pk) if pk else None for pk in (target_id, patron_id)
    )
    for role, faction in (("target", crew.target), ("patron", crew.patron)):
        if faction:
            wording = f"Its {role} is {{name}}."
            crews.announce(
                game, f"score.{role}", wording, public=faction.revealed, name=faction.name
            )
    if crew.roll_id and not _roll(game, crew).operation:
        pick_column(game, operation)
    game.label("the start of the Score")


def set_stakes(game: Game, position: str = "", effect: str = "") -> None:
    """For the next action roll, whoever makes it."""
    crew = crews.playing(game)
    if (stakes := (position or crew.position, effect or crew.effect)) != (
        crew.position,
        crew.effect,
    ):
        crew.position, crew.effect = stakes
        game.label("setting the next roll")
        wording = "The next roll is {position}, with {effect} effect."
        told = {"position": crew.position, "effect": crew.effect}
        crews.announce(game, "roll.staked", wording, public=True, routine=True, **told)


def add_friction(game: Game, amount: int, reason: str, source_id: int | None = None) -> None:
    """Unless another faction is its source, the Score's target is."""
    crew = crews.current(game)
    source = str(game.get(Faction, source_id) if source_id else crew.target or "")
    moved = crews.apply(game, crew, engine.add_friction(crew.as_value(), amount, reason, source))
    game.label("the added Friction")
    wording = "Strain builds: {tracks}."
    crews.announce(
        game, "friction.added", wording, detail=reason, tone=Tone.HARM, tracks=moved, amount=amount
    )


def burn(game: Game, complications: list[str]) -> None:
    crew = crews.current(game)
    moved = crews.apply(game, crew, engine.burn(crew.as_value(), complications))
    game.label("the burn")
    crews.announce(
        game,
        "friction.burned",
        "The GM burns {points}: {tracks}.",
        detail=" · ".join(complications),
        tone=Tone.HARM,
        points=count(len(complications), "point"),
        tracks=moved,
    )


def end(
    game: Game, fallout: engine.Fallout, keep: Collection[int] = (), payoff: Payoff | None = None
) -> None:
    """`keep` has the ids of the Score's clocks that outlast it."""
    crew, rules = crews.current(game), game.campaign.crew_rules
    moved = crews.apply(game, crew, engine.end_score(crew.as_value(), crew.score, fallout, rules))
    crew.roll, crew.position, crew.effect = None, Position.RISKY, Effect.STANDARD
    crew.group_action, crew.at_war = {}, bool(payoff and payoff.at_war)
    clocks.put_away(game, keep)
    preparations.clear_loads(game)
    parts = " · ".join(f"{cause} {amount:+}" for cause, amount in fallout.parts(rules))
    wording = "{score} is over: {tracks}."
    crews.announce(game, "score.ended", wording, detail=parts, score=crew.score, tracks=moved)
    if payoff:
        counters.earn(game, "Rep", payoff.rep)
        counters.earn(game, "Coin", payoff.coin)
        for faction_id, by in payoff.statuses:
            factions.shift(game, faction_id, by)
    game.label("the end of the Score")


def _roll(game: Game, crew: Crew) -> FrictionRoll:
    if crew.roll_id is None:
        raise Refusal("No Friction event is pending.")
    return game.get(FrictionRoll, crew.roll_id)


def pick_column(game: Game, operation: EventCells) -> None:
    """Read the same roll against another operation type. The new text is a new secret."""
    roll = _roll(game, crews.current(game))
    # A second tap on a column rolls none of its dice again.
    if roll.is_read_from(operation):
        return
    roll.cell, effect = operation.event(roll.result), operation.effects.get(roll.result)
    text = tables.tell([tables.Row(0, 0, roll.cell)], game.roller())
    roll.operation, roll.text, roll.effect, roll.revealed = operation.name, text, effect, False
    ties = [each.pk for each in roll.people()]
    roll.person_id = game.roller().pick("person", ties) if ties else None
    game.label("the change of column")
    game.log(_event(roll, "friction.event", public=False, detail=f"the {operation} column"))


def name_person(game: Game, page_id: int | None) -> None:
    """The contact, enemy or rival of the Friction event."""
    _roll(game, crews.current(game)).person = game.get(Page, page_id) if page_id else None
    game.label("the choice of person")


def _event(roll: FrictionRoll, code: str, **more: Any) -> Event:
    wording = "Friction event, {result}: {event}."
    return say(Kind.CREW, code, wording, result=roll.result.label, event=roll.text, **more)


def reveal(game: Game) -> None:
    roll = _roll(game, crews.current(game))
    if not roll.operation:
        raise Refusal("Pick the event’s column first.")
    if roll.revealed:
        raise Refusal("The Friction event has been revealed already.")
    roll.revealed = True
    game.label("the reveal")
    game.depend_on(roll, "operation", "text")
    secret = _event(roll, "friction.event", public=False).text
    game.log(_event(roll, "revealed", public=True, detail=roll.operation, reveals=secret))
    if (person := roll.person) and person.tied_to and not person.archived:
        told: dict[str, Any] = {"name": person.name, "who": person.tied_to.ref, "tie": person.tie}
        wording, is_known = "It is {name}, {who:whose} {tie}.", person.is_open_to(None)
        crews.announce(game, "friction.person", wording, public=is_known, **told)
