"""How far the party is from safety, and which way it is going."""

from typing import Any

from campaigns.actions.expedition import expeditions
from campaigns.journal import Game
from campaigns.models import Expedition, Step
from campaigns.models.expedition import MAX_DISTANCE, Heading
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone, say

_WORDINGS = {
    Heading.OUT: "The party heads home, {turns} from safety.",
    Heading.STAYING: "The party stays where it is, {turns} from safety.",
    Heading.DEEPER: "The party goes deeper, {turns} from safety.",
}


def _say(code: str, wording: str, **more: Any) -> Event:
    return say(Kind.EXPEDITION, code, wording, public=True, **more)


def set_distance(game: Game, turns: int | None, heading: int = Heading.STAYING) -> None:
    """With None, it is no longer counted."""
    expedition = expeditions.current(game)
    was = expedition.from_safety, expedition.heading
    if turns == 0 and heading == Heading.OUT:
        raise Refusal("The party has reached safety, so it has no further out to go.")
    now = turns, Heading.STAYING.value if turns is None else int(heading)
    if now == was:
        return
    expedition.from_safety, expedition.heading = now
    game.depend_on(expedition, "from_safety", "heading")
    game.label("the change of heading" if turns == was[0] else "the distance from safety")
    if turns is None:
        game.log(_say("way.forgotten", "The way home is no longer counted.", routine=True))
    else:
        # Turning back, or pressing on, is part of the story. A correction is not.
        told: dict[str, Any] = {"turns": expedition.distance, "routine": heading == was[1]}
        game.log(_say("way.set", _WORDINGS[Heading(heading)], **told))


def head(game: Game, heading: int) -> None:
    distance = expeditions.current(game).from_safety
    if distance is None:
        raise Refusal("Say how far the party is from safety first.")
    set_distance(game, distance, heading)


def walk(game: Game, expedition: Expedition, step: str) -> list[Event]:
    """A turn or a watch has passed on the move. Nobody gets anywhere in a combat round."""
    if expedition.in_site or expedition.from_safety is None or step == Step.ROUND:
        return []
    game.depend_on(expedition, "from_safety", "heading")
    expedition.from_safety = min(MAX_DISTANCE, max(0, expedition.from_safety + expedition.heading))
    if expedition.from_safety or expedition.heading != Heading.OUT:
        return []
    expedition.heading = Heading.STAYING.value
    return [_say("way.home", "The party reaches safety.", tone=Tone.CALM)]
