from collections.abc import Collection
from typing import Any

from campaigns.actions.crew import crews
from campaigns.journal import Game
from campaigns.models import Character, Clock, Faction
from rules.engine.crew import cycle as engine
from rules.engine.errors import Refusal
from rules.engine.events import Tone


def _get(game: Game, clock_id: int) -> Clock:
    clock, crew = game.get(Clock, clock_id), crews.in_play(game)
    engine.require(crew.as_value(), "change a clock")
    if clock.crew_id != crew.pk:
        raise Refusal("That clock belongs to an earlier crew.")
    return clock


def _announce(game: Game, clock: Clock, code: str, wording: str, **more: Any) -> None:
    more.setdefault("public", not clock.private)
    name = f"{game.get(Faction, clock.faction_id)}: {clock}" if clock.faction_id else clock.name
    crews.announce(game, f"clock.{code}", wording, clock=name, **more)


def _keep_secret(game: Game, clock: Clock) -> None:
    if clock.faction_id and not (faction := game.get(Faction, clock.faction_id)).revealed:
        game.depend_on(faction, "revealed", "archived")
        clock.private = True


def add(game: Game, **values: Any) -> None:
    crew = crews.in_play(game)
    engine.require(crew.as_value(), "start a project")
    clock = game.create(Clock(crew=crew, **values))
    _keep_secret(game, clock)
    game.label(f"the clock for {clock}")
    _announce(
        game,
        clock,
        "started",
        f"A {'clock' if clock.for_score or clock.faction_id else 'project'} begins: {{clock}}.",
    )
    if clock.done:
        _finish(game, clock)


def edit(game: Game, clock_id: int, **changes: Any) -> None:
    clock = _get(game, clock_id)
    was_done, promised = clock.done, (clock.reward, clock.major)
    for field, value in changes.items():
        setattr(clock, field, value)
    _keep_secret(game, clock)
    clock.filled = min(clock.filled, clock.segments)
    game.depend_on(clock, "filled")
    if new_reward := promised != (clock.reward, clock.major):
        clock.rewarded = False
    if changes:
        game.label(f"the edit of {clock}")
        wording = "The clock for {clock} is edited."
        _announce(game, clock, "edited", wording, public=False, routine=True)
    if clock.done and (new_reward or not was_done):
        _finish(game, clock)


def tick(game: Game, clock_id: int, by: int) -> None:
    clock = _get(game, clock_id)
    if clock.filled == (clock.segments if by > 0 else 0):
        raise Refusal(f"That clock is {'full' if by > 0 else 'empty'} already.")
    game.label(f"the tick of {clock}")
    fill(game, clock, by)


def remove(game: Game, clock_id: int) -> None:
    clock = _get(game, clock_id)
    clock.archived = True
    game.label(f"removing {clock}")
    _announce(game, clock, "removed", "The clock for {clock} is put away.")


def put_away(game: Game, keep: Collection[int]) -> None:
    """The clocks of a Score that has ended."""
    for clock in game.all(Clock):
        if clock.for_score and clock.crew_id == game.campaign.crew_id and clock.pk not in keep:
            clock.archived = True


def fill(
    game: Game,
    clock: Clock,
    segments: int,
    detail: str = "",
    by: Character | None = None,
    key: str = "",
) -> None:
    game.depend_on(clock, "segments")
    was, clock.filled = clock.filled, max(0, min(clock.segments, clock.filled + segments))
    wording = ("{who} works on " if by else "") + "{clock}: {was} → {now} of {segments}."
    known_as = "something" if clock.private else clock.name
    worker = {"who": by.ref, "cover": f"{by} works on {known_as}."} if by else {}
    progress = {"was": was, "now": clock.filled, "segments": clock.segments}
    _announce(
        game,
        clock,
        "ticked",
        wording,
        public=clock.shows_progress,
        detail=detail,
        key=key,
        **worker,
        **progress,
    )
    if clock.done and was < clock.segments:
        _finish(game, clock)


def _finish(game: Game, clock: Clock) -> None:
    wording, more = "{clock} is finished.", dict[str, Any](tone=Tone.CALM)
    if clock.for_score or clock.faction_id:
        # It may count toward trouble as well as toward success.
        wording, more = "The clock is full: {clock}.", {}
    elif moved := _pay(game, clock):
        wording = "{clock} is finished: {tracks}."
        more |= {"cover": f"Something eases: {moved}.", "tracks": moved}
    _announce(game, clock, "finished", wording, public=clock.shows_progress, **more)


def _pay(game: Game, clock: Clock) -> str:
    """How the tracks moved, if they did."""
    if clock.rewarded or not (clock.reward or clock.major):
        return ""
    crew = crews.in_play(game)
    game.depend_on(crew, "entropy")
    if not crew.entropy:
        return ""
    clock.rewarded, amount = True, crew.entropy if clock.major else clock.reward
    return crews.apply(
        game, crew, engine.restructure(crew.as_value(), amount, f"Finished: {clock}")
    )
