"""Passing time. Each play stores its rolls, so that "Change" can run it again."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, TypeVar, cast

from django.utils.functional import SimpleLazyObject

from campaigns import journal
from campaigns.actions import expeditions, timers
from campaigns.journal import Game
from campaigns.models import Character, Entry, Event, Expedition, PoolRoll, Spoor, Step, Timer
from rules.engine import breather, events, tables, turn
from rules.engine.errors import Refusal
from rules.engine.events import Kind
from rules.engine.pool import Face
from rules.engine.roller import Faces, Roller
from rules.engine.words import count, duration
from rules.models import Environment

Loaded = TypeVar("Loaded")

NIGHT_SECONDS = 8 * 3600


@dataclass(frozen=True)
class _Play:
    game: Game
    expedition: Expedition
    roller: Roller
    # A replay does not count down a timer that was started after the turn.
    timers: list[Timer]


def next_turn(game: Game, step: str, faces: Faces = ()) -> None:
    _play(game, "turns", _typed(game, faces), step=step, most=1)


def pass_turns(game: Game, step: str, most: int) -> None:
    """Several turns as one entry, stopping at the first that brings an event."""
    _play(game, "turns", {}, step=step, most=most)


def take_breather(
    game: Game,
    step: str,
    plans: list[breather.Plan],
    faces: Faces = (),
    guard_rolls: dict[int, int] | None = None,
) -> None:
    given = _typed(game, faces) | {f"guard/{pk}": roll for pk, roll in (guard_rolls or {}).items()}
    _play(game, "breather", given, step=step, plans=[asdict(plan) for plan in plans])


def roll_now(game: Game, face: Face) -> None:
    """An encounter or an event out of turn. No time passes, and the pool stays as it is."""
    _play(game, "roll", {}, face=face.value)


def rest(game: Game) -> None:
    expedition = expeditions.current(game)
    if expedition.in_peril:
        raise Refusal("A night’s rest needs safety. Switch to safety first.")
    game.depend_on(expedition, "in_peril")
    game.party, rested = breather.rest(game.party, game.roller())
    night = events.Event(Kind.BREATHER, "The party rests for the night.", public=True)
    game.tell(night, *rested, *_pass_time(expedition, game.all(Timer), NIGHT_SECONDS))
    game.label("the night’s rest")
    game.entry.kind = Entry.Kind.PLAY


def change(game: Game, event_id: int, rolls: dict[str, Any]) -> None:
    """Undo the latest play and run it again, with some of one event's rolls overridden."""
    event = Event.objects.select_related("entry").get(entry__campaign=game.campaign, pk=event_id)
    entry, replay = event.entry, event.entry.replay
    if not (replay and event.key and entry == expeditions.current(game).latest_play()):
        raise Refusal("Only an event of the latest turn can be changed.")
    revealed = set(Event.objects.filter(entry=entry, revealed=True).values_list("key", "text"))
    _unwind(game, entry)
    _restore_first_pool(expeditions.current(game), replay["rolls"])
    given = replay["rolls"] | {event.key + purpose: roll for purpose, roll in rolls.items()}
    _play(
        game, replay["play"], given, replaces=entry.pk, running=replay["timers"], **replay["args"]
    )
    game.label(f"the change to {game.entry.label}")
    for told in game.events:
        told.revealed = (told.key, told.text) in revealed


def _unwind(game: Game, entry: Entry) -> None:
    """Go back to before the play. Reverting a change only brings back what it replaced."""
    journal.revert(game, entry)
    while replaced := (entry.replay or {}).get("replaces"):
        entry = game.tracker.watch(Entry.objects.get(pk=replaced))
        journal.revert(game, entry)


def _restore_first_pool(expedition: Expedition, rolls: dict[str, Any]) -> None:
    """Before its first roll the pool follows base friction, which may have changed since."""
    if expedition.pool is None and (faces := rolls.get(f"{expedition.turn + 1}/pool")):
        expedition.pool = len(faces) - 1


def _typed(game: Game, faces: Faces) -> dict[str, Any]:
    expedition = expeditions.current(game)
    if faces and not expedition.in_peril:
        raise Refusal("In safety no dice are rolled. Clear them, or switch to peril.")
    return {f"{expedition.turn + 1}/pool": faces} if faces else {}


def _play(
    game: Game,
    name: str,
    given: dict[str, Any],
    replaces: int | None = None,
    running: list[int] | None = None,
    **args: Any,
) -> None:
    expedition = expeditions.current(game)
    counting = [timer for timer in game.all(Timer) if running is None or timer.pk in running]
    play = _Play(game, expedition, game.roller(given), counting)
    # A replay in another place or under other rules would not be the same turn.
    game.depend_on(expedition, "environment_id", "in_peril", "turn", "pool")
    game.depend_on(game.campaign, "ruleset_id", "house_rules")
    _PLAYS[name](play, **args)
    game.entry.kind, game.entry.turn = Entry.Kind.PLAY, expedition.turn
    game.entry.replay = {
        "play": name,
        "args": args,
        "rolls": given | play.roller.rolled,
        "timers": [timer.pk for timer in counting],
        "replaces": replaces,
    }


def _turns(play: _Play, step: str, most: int) -> None:
    game, expedition = play.game, play.expedition
    first = expedition.turn + 1
    expedition.step = step
    happened: list[events.Event] = []
    while not happened and expedition.turn + 1 < first + most:
        happened = _turn(play, step)
    if quiet := expedition.turn - first + (not happened):
        text = "Quiet." if quiet == 1 and not happened else f"{count(quiet, 'quiet turn')}."
        passed = duration(quiet * game.campaign.seconds(step))
        detail = f"{passed} · {'no match' if expedition.in_peril else 'in safety, no roll'}"
        game.tell(events.Event(Kind.QUIET, text, detail, public=True))
    game.tell(*happened)
    game.label(f"turn {first}" if first == expedition.turn else f"turns {first}–{expedition.turn}")


def _breather(play: _Play, step: str, plans: list[dict[str, Any]]) -> None:
    if step == Step.ROUND:
        raise Refusal("A breather takes a dungeon turn or a watch, never a combat round.")
    game, chosen = play.game, (breather.Plan(**each) for each in plans)
    game.party, done = breather.take(game.party, chosen, play.roller)
    for character in game.all(Character):
        character.plan = {}
    pause = events.Event(Kind.BREATHER, "The party takes a breather.", public=True)
    game.tell(*(done or [pause]), *_turn(play, step))
    game.label("the breather")


def _roll(play: _Play, face: int) -> None:
    game = play.game
    scene = turn.Scene(game.party, _environment(play.expedition))
    _, happened = turn.resolve(Face(face), 0, scene, game.campaign.rules, play.roller)
    game.tell(*happened)
    game.label(f"the {'encounter' if face == Face.ENCOUNTER else 'event'} roll")


_PLAYS: dict[str, Callable[..., None]] = {"turns": _turns, "breather": _breather, "roll": _roll}


def _turn(play: _Play, step: str) -> list[events.Event]:
    game, expedition = play.game, play.expedition
    expedition.turn += 1
    roller = play.roller.at(expedition.turn)
    rolled = _roll_pool(game, expedition, roller) if expedition.in_peril else []
    return rolled + _pass_time(expedition, play.timers, game.campaign.seconds(step))


def _pass_time(expedition: Expedition, running: list[Timer], seconds: int) -> list[events.Event]:
    expedition.seconds += seconds
    return timers.count_down(running, seconds)


def _roll_pool(game: Game, expedition: Expedition, roller: Roller) -> list[events.Event]:
    place, rules = expedition.environment_id, game.campaign.rules
    waiting = next((each for each in game.all(Spoor) if each.environment_id == place), None)
    spoor = waiting.as_value() if waiting else None
    # Most rolls match nothing, and then need neither the party nor the tables.
    party, tables_here = _lazy(lambda: game.party), _lazy(lambda: _environment(expedition))
    before = turn.Scene(party, tables_here, expedition.pool, spoor)

    scene, roll, happened = turn.take(before, rules, roller)

    expedition.pool = scene.pool
    if scene.party is not party:
        game.party = scene.party
    if waiting and not scene.spoor:
        waiting.archived = True
    elif scene.spoor and not waiting:
        rows, extras = [asdict(row) for row in scene.spoor.rows], scene.spoor.extras
        game.create(Spoor(environment_id=place, rows=rows, extras=extras, turn=expedition.turn))
    game.record(
        PoolRoll(
            expedition=expedition,
            environment_id=place,
            turn=expedition.turn,
            faces=roll.faces,
            pool_after=scene.pool or 0,
            spoor_waiting=waiting is not None,
            house_rules=asdict(rules),
        )
    )
    return happened


def _environment(expedition: Expedition) -> tables.Environment:
    places = Environment.objects.select_related("events", "encounters", "grind_order")
    place = places.filter(pk=expedition.environment_id or 0).first()
    return place.value() if place else tables.Environment()


def _lazy(load: Callable[[], Loaded]) -> Loaded:
    return cast(Loaded, SimpleLazyObject(load))
