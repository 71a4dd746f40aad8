"""Passing time. Each play stores its rolls, so that "Change" can run it again."""

from copy import copy
from dataclasses import asdict
from typing import Any

from campaigns import journal
from campaigns.actions.expedition import checks, days, expeditions, way_home
from campaigns.actions.party import lights, packs, timers
from campaigns.journal import Game
from campaigns.models import Character, Entry, Expedition, Step, Timer
from rules.engine import clock, procedures
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, say
from rules.engine.expedition import breather
from rules.engine.pool import Face
from rules.engine.procedures import THROW
from rules.engine.roller import Faces, Roller
from rules.engine.words import count, duration

NIGHT_SECONDS = 8 * 3600
_CAMP_WATCHES = 2


def next_turn(game: Game, step: str, faces: Faces = ()) -> None:
    journal.play(game, "turns", _typed(game, faces), step=step, most=1)


def pass_turns(game: Game, step: str, most: int, faces: Faces = ()) -> None:
    """Several turns as one entry, stopping at the first event. Typed dice are the first turn's."""
    journal.play(game, "turns", _typed(game, faces), step=step, most=most)


def take_breather(
    game: Game,
    step: str,
    plans: list[breather.Plan],
    faces: Faces = (),
    guard_rolls: dict[int, int] | None = None,
) -> None:
    given = _typed(game, faces) | {f"guard/{pk}": roll for pk, roll in (guard_rolls or {}).items()}
    journal.play(game, "breather", given, step=step, plans=[asdict(plan) for plan in plans])


def camp(
    game: Game,
    plans: list[breather.Plan],
    faces: Faces = (),
    then: Faces = (),
    guard_rolls: dict[int, int] | None = None,
) -> None:
    """`faces` and `then` are real dice, for each of the two watches.

    A die for Guard is that of the meal, or for someone who takes none that of the night.
    """
    later = copy(expeditions.current(game))
    later.turn += 1
    given = _typed(game, faces) | checks.typed(later, then)
    eaters = {plan.character_id for plan in plans if plan.ration_id}
    for pk, roll in (guard_rolls or {}).items():
        given[f"guard/{pk}" if pk in eaters else f"night/guard/{pk}"] = roll
    journal.play(game, "camp", given, plans=[asdict(plan) for plan in plans])


def go_on_with_camp(game: Game, faces: Faces = ()) -> None:
    journal.play(game, "camp again", _typed(game, faces))


def roll_now(game: Game, face: Face) -> None:
    """An encounter or an event out of turn. No time passes, and the pool stays as it is."""
    journal.play(game, "roll", face=face.value)


def call(game: Game, faces: Faces = ()) -> None:
    """Have the check rolled while no time passes, as noise does to the Underclock."""
    journal.play(game, "call", {THROW: faces} if faces else {})


def rest(game: Game) -> None:
    expedition = expeditions.current(game)
    if expedition.in_peril:
        raise Refusal("A night’s rest needs safety. Switch to safety first.")
    game.depend_on(expedition, "in_peril")
    game.party, rested = breather.rest(game.party, game.roller())
    checks.rest(game, expedition)
    timers.follow_conditions(game)
    night = say(Kind.BREATHER, "rest", "The party rests for the night.", public=True)
    game.log(night, *rested, *_pass_time(game, expedition, NIGHT_SECONDS))
    on_the_table(game, expedition, "the night’s rest")


def change(game: Game, event_id: int, rolls: dict[str, Any]) -> None:
    journal.change(game, event_id, rolls)


def _typed(game: Game, faces: Faces) -> dict[str, Any]:
    return checks.typed(expeditions.current(game), faces)


def on_the_table(game: Game, expedition: Expedition, label: str) -> None:
    """This entry's events are the result that every screen shows."""
    game.entry.kind, game.entry.turn = Entry.Kind.PLAY, expedition.turn
    game.label(label)


@journal.replayable("turns")
def _turns(game: Game, roller: Roller, step: str, most: int) -> None:
    expedition = expeditions.current(game)
    first, expedition.step = expedition.turn + 1, step
    happened: list[Event] = []
    pile, noted = expeditions.pile_name(expedition), []
    while not happened and expedition.turn + 1 < first + most:
        told = one_turn(game, roller, step) + way_home.walk(game, expedition, step)
        happened = [event for event in told if not event.routine]
        noted += [event for event in told if event.routine]
    if quiet := expedition.turn - first + (not happened):
        wording = "Quiet." if quiet == 1 and not happened else f"{count(quiet, 'quiet turn')}."
        passed = duration(quiet * game.campaign.seconds(step))
        detail = f"{passed} · {checks.quiet(game, expedition, step)}"
        game.log(say(Kind.QUIET, "quiet", wording, public=True, detail=detail, turns=quiet))
    game.log(*happened, *noted)
    if step != Step.ROUND:
        expedition.camp_watches = None
        if not expedition.in_site:
            packs.leave_behind(game, pile)
    last = expedition.turn
    on_the_table(game, expedition, f"turn {first}" if first == last else f"turns {first}–{last}")


@journal.replayable("breather")
def _breather(game: Game, roller: Roller, step: str, plans: list[dict[str, Any]]) -> None:
    expedition = expeditions.current(game)
    if step == Step.ROUND:
        raise Refusal("A breather takes a dungeon turn or a watch, never a combat round.")
    pause = say(Kind.BREATHER, "breather", "The party takes a breather.", public=True)
    game.log(*(_catch_breath(game, roller, plans) or [pause]))
    game.log(*one_turn(game, roller, step, breather=True))
    on_the_table(game, expedition, "the breather")


def _catch_breath(game: Game, roller: Roller, plans: list[dict[str, Any]]) -> list[Event]:
    checks.hold_dials(game, expeditions.current(game), roller)
    chosen = [breather.Plan(**each) for each in plans]
    game.party, done = breather.take(game.party, chosen, roller)
    days.feed(game, [plan.character_id for plan in chosen if plan.ration_id])
    for character in game.all(Character):
        character.plan = {}
    timers.follow_conditions(game)
    return done


@journal.replayable("camp")
def _camp(game: Game, roller: Roller, plans: list[dict[str, Any]]) -> None:
    """A breather of one watch, and then another watch."""
    expedition = expeditions.current(game)
    expedition.camp_watches, expedition.camp_day = _CAMP_WATCHES, clock.day(game.campaign.now)
    game.log(say(Kind.BREATHER, "camp", "The party makes camp.", public=True))
    game.log(*_catch_breath(game, roller, plans))
    _keep_watch(game, roller, expedition)


@journal.replayable("roll")
def _roll(game: Game, roller: Roller, face: int) -> None:
    expedition = expeditions.current(game)
    game.log(*checks.out_of_turn(game, expedition, roller, Face(face)))
    what = "encounter" if face == Face.ENCOUNTER else "event"
    on_the_table(game, expedition, f"the {what} roll")


@journal.replayable("call")
def _call(game: Game, roller: Roller) -> None:
    expedition = expeditions.current(game)
    game.log(*lights.after_mishaps(game, checks.call(game, expedition, roller)))
    on_the_table(game, expedition, f"the {procedures.of(game.campaign.rules).call.lower()}")


def one_turn(game: Game, roller: Roller, step: str, *, breather: bool = False) -> list[Event]:
    expedition = expeditions.current(game)
    expedition.turn += 1
    rolled = lights.after_mishaps(
        game, checks.roll(game, expedition, roller, step, breather=breather)
    )
    return rolled + _pass_time(game, expedition, game.campaign.seconds(step))


def _pass_time(game: Game, expedition: Expedition, seconds: int) -> list[Event]:
    since = game.campaign.now
    expedition.seconds += seconds
    return [
        *timers.count_down(game.all(Timer), seconds),
        *days.name_the_unfed(game, expedition, since),
        *days.run_up_wages(game, since),
    ]


@journal.replayable("camp again")
def _camp_again(game: Game, roller: Roller) -> None:
    expedition = expeditions.current(game)
    if expedition.camp_watches is None:
        raise Refusal("There is no camp to go on with.")
    if expedition.encounter and expedition.encounter.is_fight:
        raise Refusal("Nobody sleeps through a fight. End the encounter first.")
    game.log(say(Kind.BREATHER, "camp.resumed", "The camp goes on.", public=True))
    _keep_watch(game, roller, expedition)


def _keep_watch(game: Game, roller: Roller, expedition: Expedition) -> None:
    """Only monsters interrupt it. At its end those who ate that day reroll Guard."""
    while expedition.camp_watches:
        is_first = expedition.camp_watches == _CAMP_WATCHES
        watch, expedition.camp_watches = (
            "first" if is_first else "second",
            expedition.camp_watches - 1,
        )
        try:
            happened = one_turn(game, roller, Step.WATCH, breather=is_first)
        except Refusal as refusal:
            raise Refusal(f"In the {watch} watch: {refusal}") from None
        game.log(*happened)
        if brings_encounter(happened):
            wording = "The camp is interrupted, in its {watch} watch."
            game.log(say(Kind.BREATHER, "camp.stopped", wording, public=True, watch=watch))
            break
    else:
        expedition.camp_watches = None
        unfed = {each.pk for each in game.all(Character) if each.fed_day < expedition.camp_day}
        game.party, rested = breather.rest(game.party, roller.at("night"), unfed)
        checks.rest(game, expedition)
        timers.follow_conditions(game)
        game.log(*rested)
    on_the_table(game, expedition, "the camp")


def brings_encounter(events: list[Event]) -> bool:
    return any(event.kind == Kind.ENCOUNTER and event.code != "waived" for event in events)
