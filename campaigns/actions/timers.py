from campaigns.journal import Game
from campaigns.models import Timer
from rules.engine.events import Event, Kind, Tone
from rules.engine.words import duration


def start(game: Game, name: str, seconds: int, private: bool = False) -> None:
    game.create(Timer(name=name, seconds=seconds, left=seconds, private=private))
    game.label(f"the timer for {name}")
    text = f"{name} will last {duration(seconds)}."
    game.tell(Event(Kind.TIMER, text, public=not private, routine=True))


def stop(game: Game, timer_id: int) -> None:
    timer = game.get(Timer, timer_id)
    timer.archived = True
    game.label(f"stopping {timer}")
    text = f"The timer for {timer} is stopped."
    game.tell(Event(Kind.TIMER, text, public=not timer.private, routine=True))


def count_down(timers: list[Timer], seconds: int) -> list[Event]:
    ended = []
    for timer in timers:
        timer.left = max(0, timer.left - seconds)
        if not timer.left:
            timer.archived = True
            text, detail = f"Time is up for {timer}.", f"after {duration(timer.seconds)}"
            ended.append(Event(Kind.TIMER, text, detail, Tone.HARM, public=not timer.private))
    return ended
