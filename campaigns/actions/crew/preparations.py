"""What a character turns out to have prepared: their Load, and flashbacks."""

from typing import Any

from campaigns.actions.crew import crews, members
from campaigns.journal import Game
from campaigns.models import Character, Member
from campaigns.models.scores import LOADS
from rules.engine.crew import cycle as engine
from rules.engine.errors import Refusal

_MOST_THINGS = 30


def carry(game: Game, character_id: int, load: int, item: str = "", weight: int = 1) -> None:
    """Choose a Load, or declare a thing against it, or both."""
    crew, who = crews.playing(game), game.get(Character, character_id)
    engine.require(crew.as_value(), "choose a Load", engine.Phase.SCORE)
    member = members.of(game, who)
    if member.gear and load != member.load and not game.entry.by_gm:
        raise Refusal("Gear has been declared against this Load. Only the GM can change it now.")
    gear: list[dict[str, Any]] = (
        [*member.gear, {"name": item, "load": weight}] if item else member.gear
    )
    most, used = load + (crew.roll.free_load if crew.roll else 0), sum(e["load"] for e in gear)
    if used > most or len(gear) > _MOST_THINGS:
        raise Refusal(f"{who} can carry {most} Load, and that would make {used}.")
    game.label(f"{who}’s Load")
    if load != member.load:
        wording, name = "{who} takes a {load} Load.", LOADS[load].lower()
        crews.announce(game, "load.chosen", wording, routine=True, who=who.ref, load=name)
    member.load, member.gear = load, gear
    if item:
        wording, detail = "{who} has brought: {item}.", f"Load {used} of {most}"
        crews.announce(game, "load.declared", wording, detail=detail, who=who.ref, item=item)


def clear_loads(game: Game) -> None:
    for row in Member.objects.filter(character__campaign=game.campaign).exclude(load=0):
        member = game.tracker.watch(row)
        member.load, member.gear = 0, []


def flashback(game: Game, character_id: int, what: str, cost: int) -> None:
    engine.require(crews.playing(game).as_value(), "flash back", engine.Phase.SCORE)
    who = game.get(Character, character_id)
    marked = members.mark(game, who, cost)
    game.label(f"{who}’s flashback")
    wording = "{who:Whose} flashback: {what}."
    crews.announce(game, "flashback", wording, detail=str(marked), who=who.ref, what=what)
    game.log(*marked.trauma)
