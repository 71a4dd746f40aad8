import math
from typing import Any

from campaigns.actions.fights import survivors
from campaigns.actions.party import groups, packs, timers
from campaigns.journal import Game
from campaigns.models import Band, Character, Encounter, Expedition, Foe, Spoor, Step, Timer
from campaigns.models.expedition import MAX_DISTANCE
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.party import Spot
from rules.engine.words import count, duration
from rules.models import Environment


def current(game: Game) -> Expedition:
    campaign = game.campaign
    if not (campaign.has_expedition and campaign.expedition_id):
        raise Refusal("No expedition is under way. Begin one first.")
    game.depend_on(campaign, "expedition_id")
    return game.get(Expedition, campaign.expedition_id)


def pile_name(expedition: Expedition) -> str:
    where = f"{expedition.environment}, " if expedition.environment else ""
    return f"{where}turn {expedition.turn} of {expedition.name}"[:200]


def _tell(game: Game, label: str, code: str, wording: str, **more: Any) -> None:
    game.label(label)
    game.log(say(Kind.EXPEDITION, code, wording, public=more.pop("public", True), **more))


def begin(game: Game, name: str, environment: Environment | None) -> None:
    if not game.campaign.has_expedition:
        raise Refusal("This campaign has no expedition rules. Choose them in Settings.")
    if game.campaign.expedition_id:
        raise Refusal("An expedition is already under way.")
    step = (environment and environment.usual_step) or Step.TURN
    expedition = game.create(Expedition(name=name, environment=environment, step=step))
    game.campaign.days_in_town = 0
    game.depend_on(game.campaign, "clock")
    game.campaign.expedition = game.entry.expedition = expedition
    wording = "The expedition begins: {name}."
    _tell(game, "beginning the expedition", "expedition.begun", wording, name=name)


def end(game: Game) -> None:
    expedition = current(game)
    close_encounter(game)
    groups.leave_site(game)
    packs.leave_behind(game, pile_name(expedition))
    packs.relocate(game, {item.id: Spot.STASH for item in game.party.at(Spot.HAULED)})
    game.campaign.clock = game.campaign.now
    game.depend_on(expedition, "seconds")
    expedition.environment = game.campaign.expedition = None
    for spoor in game.all(Spoor):
        spoor.archived = True
    for timer in game.all(Timer):
        timers.stop(game, timer.pk)
    lasted = f"{count(expedition.turn, 'turn')} · {duration(expedition.seconds)}"
    wording, name = "The expedition ends: {name}.", expedition.name
    _tell(game, "ending the expedition", "expedition.ended", wording, detail=lasted, name=name)


def close_encounter(game: Game) -> None:
    expedition = current(game)
    if expedition.encounter_id is None:
        return
    encounter = game.get(Encounter, expedition.encounter_id)
    survivors.remember(game, game.all(Band), encounter.ending)
    for row in (encounter, *game.all(Band), *game.all(Foe)):
        row.archived = True
    for character in game.all(Character):
        character.struck = []
    expedition.encounter = None


def travel(game: Game, environment: Environment | None, from_safety: int | None = None) -> None:
    """Unless it is given, the distance from safety stays the same in game time."""
    expedition = current(game)
    pace = game.campaign.seconds(expedition.pace)
    groups.leave_site(game)
    if expedition.environment != environment:
        expedition.environment = environment
        if environment and environment.usual_step:
            set_step(game, expedition, environment.usual_step)
        place = environment.name if environment else "somewhere uncharted"
        wording = "The party moves on: {place}."
        _tell(game, f"the move to {place}", "expedition.moved", wording, place=place)
    if (was := expedition.from_safety) is not None:
        same = math.ceil(was * pace / game.campaign.seconds(expedition.pace))
        expedition.from_safety = min(MAX_DISTANCE, same if from_safety is None else from_safety)
        if expedition.from_safety != was or game.campaign.seconds(expedition.pace) != pace:
            wording = "Safety is {distance} away."
            _tell(
                game,
                game.entry.label or "the distance",
                "way.set",
                wording,
                distance=expedition.distance,
            )


def set_step(game: Game, expedition: Expedition, step: str) -> None:
    """A fight stays in rounds, and takes up this step when it ends."""
    if expedition.encounter and expedition.encounter.is_fight:
        game.tracker.watch(expedition.encounter).step_before = step
    else:
        expedition.step = step


def set_peril(game: Game, in_peril: bool) -> None:
    expedition = current(game)
    if expedition.in_peril != in_peril:
        expedition.in_peril = in_peril
        state = "peril" if in_peril else "safety"
        wording = "The party is in {state}."
        _tell(game, f"the switch to {state}", "expedition.peril", wording, state=state)


def clear_spoor(game: Game, spoor_id: int) -> None:
    current(game)
    spoor = game.get(Spoor, spoor_id)
    spoor.archived = True
    told = {"public": False, "detail": str(spoor), "routine": True}
    _tell(game, "clearing the spoor", "spoor.cleared", "The waiting spoor is cleared.", **told)
