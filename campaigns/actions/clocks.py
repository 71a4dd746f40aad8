from typing import Any

from campaigns.actions import crews
from campaigns.journal import Game
from campaigns.models import Character, Clock
from rules.engine import crew as engine
from rules.engine.errors import Refusal
from rules.engine.events import Tone


def _get(game: Game, clock_id: int) -> Clock:
    clock, crew = game.get(Clock, clock_id), crews.current(game)
    engine.require(crew.as_value(), "change a clock")
    if clock.crew_id != crew.pk:
        raise Refusal("That clock belongs to an earlier crew.")
    return clock


def add(game: Game, **values: Any) -> None:
    crew = crews.current(game)
    engine.require(crew.as_value(), "start a project")
    clock = game.create(Clock(crew=crew, **values))
    game.label(f"the clock for {clock}")
    crews.tell(game, f"A project begins: {clock}", public=not clock.private)
    _reward(game, clock)


def edit(game: Game, clock_id: int, **changes: Any) -> None:
    clock = _get(game, clock_id)
    for field, value in changes.items():
        setattr(clock, field, value)
    clock.filled = min(clock.filled, clock.segments)
    game.depend_on(clock, "filled")
    if changes:
        game.label(f"the edit of {clock}")
        crews.tell(game, f"The clock for {clock} is edited", public=False, routine=True)
        _reward(game, clock)


def tick(game: Game, clock_id: int, by: int) -> None:
    clock = _get(game, clock_id)
    if not 0 <= clock.filled + by <= clock.segments:
        raise Refusal(f"That clock is {'full' if by > 0 else 'empty'} already.")
    game.label(f"the tick of {clock}")
    fill(game, clock, by)


def remove(game: Game, clock_id: int) -> None:
    clock = _get(game, clock_id)
    clock.archived = True
    game.label(f"removing {clock}")
    crews.tell(game, f"The clock for {clock} is put away", public=not clock.private)


def fill(
    game: Game, clock: Clock, segments: int, detail: str = "", by: Character | None = None
) -> None:
    game.depend_on(clock, "segments")
    was, clock.filled = clock.filled, min(clock.segments, clock.filled + segments)
    subject = f"{by} works on {clock}" if by else clock.name
    crews.tell(
        game,
        f"{subject}: {was} → {clock.filled} of {clock.segments}",
        detail,
        public=not clock.private,
        cover=f"{by} works on something." if by else "",
        character_id=by.pk if by else None,
    )
    _reward(game, clock)


def _reward(game: Game, clock: Clock) -> None:
    if not clock.done or clock.rewarded:
        return
    clock.rewarded, crew = True, crews.current(game)
    text, cover = f"{clock} is finished", ""
    if amount := min(crew.entropy, crew.entropy if clock.major else clock.reward):
        step = engine.restructure(crew.as_value(), amount, f"Finished: {clock}")
        moved = crews.apply(game, crew, step)
        text, cover = f"{text}: {moved}", f"Something eases: {moved}."
    crews.tell(game, text, tone=Tone.CALM, public=not clock.private, cover=cover)
