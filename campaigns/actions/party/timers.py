from typing import Any

from campaigns.journal import Game
from campaigns.models import Character, Item, Timer
from rules.engine.events import Event, Kind, Tone, What, Who, say
from rules.engine.party import Status
from rules.engine.words import duration


def about(timer: Timer) -> list[Who | What]:
    character: Character | None = timer.character
    item: Item | None = timer.item
    who = character.ref if character else None
    return [What(item.pk, item.name, who)] if item else [who] if who else []


def event(timer: Timer, code: str, wording: str, **more: Any) -> Event:
    more |= {"public": not timer.private, "name": timer.name, "about": about(timer)}
    return say(Kind.TIMER, code, wording, **more)


def start(
    game: Game,
    name: str,
    seconds: int,
    private: bool = False,
    *,
    item_id: int | None = None,
    character_id: int | None = None,
    is_light: bool = False,
) -> None:
    whose = {"item_id": item_id, "character_id": character_id, "is_light": is_light}
    timer = game.create(Timer(name=name, seconds=seconds, left=seconds, private=private, **whose))
    game.label(f"the timer for {name}")
    wording = "{name} will last {lasts}."
    game.log(event(timer, "timer.started", wording, routine=True, lasts=duration(seconds)))


def for_condition(game: Game, character: Character, condition: str, seconds: int) -> None:
    name = f"{character}: {condition}"
    whose = {"character": character, "condition": condition}
    game.create(Timer(name=name, seconds=seconds, left=seconds, **whose))


def follow_conditions(game: Game) -> None:
    """A condition's timer ends with the condition, or with the character."""
    ailing = {
        (each.pk, condition.casefold())
        for each in game.all(Character)
        for condition in each.conditions
        if each.status != Status.DEAD
    }
    for timer in game.all(Timer):
        if timer.condition and (timer.character_id, timer.condition.casefold()) not in ailing:
            timer.archived = True


def stop(game: Game, timer_id: int) -> None:
    timer = game.get(Timer, timer_id)
    timer.archived = True
    if expedition := game.campaign.expedition:
        # Brought back after time has passed, it would have gained that time.
        game.depend_on(expedition, "seconds")
    game.label(f"stopping {timer}")
    game.log(event(timer, "timer.stopped", "The timer for {name} is stopped.", routine=True))


def count_down(timers: list[Timer], seconds: int) -> list[Event]:
    ended = []
    for timer in (each for each in timers if not each.paused):
        timer.left = max(0, timer.left - seconds)
        if not timer.left:
            timer.archived = True
            wording = "A light burns out: {name}." if timer.is_light else "Time is up for {name}."
            # A light that has guttered did not last its whole time.
            detail = "" if timer.is_light else f"after {duration(timer.seconds)}"
            ended.append(event(timer, "timer.ended", wording, detail=detail, tone=Tone.HARM))
    return ended
