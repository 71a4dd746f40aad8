"""The check that each turn in peril brings, and what comes of it."""

from dataclasses import asdict
from typing import Any

from campaigns.actions import fights
from campaigns.journal import Game
from campaigns.models import Expedition, PoolRoll, Spoor
from campaigns.models.checks import stored_rules
from rules.engine import tables, turn
from rules.engine.errors import Refusal
from rules.engine.events import Event
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
from rules.engine.roller import Faces, Roller
from rules.models import Environment


def roll(
    game: Game, expedition: Expedition, roller: Roller, step: str, *, breather: bool = False
) -> list[Event]:
    """For the turn that has just begun. In safety there is no check."""
    if not expedition.in_peril:
        return []
    return _roll_pool(game, expedition, _rules(game, roller), roller.at(expedition.turn))


def typed(expedition: Expedition, faces: Faces) -> dict[str, Any]:
    """Real dice for the coming turn, by their keys."""
    if faces and not expedition.in_peril:
        raise Refusal("In safety no dice are rolled. Clear them, or switch to peril.")
    return {f"{expedition.turn + 1}/pool": faces} if faces else {}


def rest(game: Game, expedition: Expedition) -> None:
    """The party has slept a night. The pool stays as it is."""


def out_of_turn(game: Game, expedition: Expedition, roller: Roller, face: Face) -> list[Event]:
    scene = turn.Scene(game.party, _environment(expedition))
    scene, happened = turn.resolve(face, 0, scene, _rules(game, roller), roller)
    return happened + fights.admit_all(game, scene.met, roller)


def _rules(game: Game, roller: Roller) -> HouseRules:
    return stored_rules(roller.keep("rules", lambda: asdict(game.campaign.rules)))


def _roll_pool(
    game: Game, expedition: Expedition, rules: HouseRules, roller: Roller
) -> list[Event]:
    place = expedition.environment
    here = (each for each in game.all(Spoor) if each.environment_id == expedition.environment_id)
    waiting = next(here, None)
    size = turn.base(game.party, rules) if expedition.pool is None else expedition.pool
    roll = turn.throw(size, rules, roller)
    expedition.pool = len(roll.faces)
    game.depend_on(expedition, "pool")
    # Most rolls match nothing, and then need neither the party nor the tables.
    happened = _play_out(game, expedition, roll, waiting, rules, roller) if roll.matches else []
    game.record(
        PoolRoll(
            expedition=expedition,
            environment=place,
            place=place.name if place else "",
            turn=expedition.turn,
            faces=roll.faces,
            pool_after=expedition.pool,
            spoor_waiting=waiting is not None,
            house_rules=asdict(rules),
        )
    )
    return happened


def _play_out(
    game: Game,
    expedition: Expedition,
    roll: turn.Roll,
    waiting: Spoor | None,
    rules: HouseRules,
    roller: Roller,
) -> list[Event]:
    needs_tables = max(roll.matches) >= Face.ENVIRONMENT
    here = _environment(expedition, with_tables=needs_tables)
    before = turn.Scene(game.party, here, spoor=waiting.as_value() if waiting else None)
    scene, happened = turn.play_out(roll, before, rules, roller)
    game.party, expedition.pool = scene.party, scene.pool
    if waiting and not scene.spoor:
        waiting.archived = True
    elif scene.spoor and not waiting:
        rows, extras = tables.dump_rows(scene.spoor.rows), scene.spoor.extras
        place = expedition.environment_id
        game.create(Spoor(environment_id=place, rows=rows, extras=extras, turn=expedition.turn))
    return happened + fights.admit_all(game, scene.met, roller)


def _environment(expedition: Expedition, *, with_tables: bool = True) -> tables.Environment:
    places = Environment.objects.select_related("events", "encounters", "grind_order")
    place = places.filter(pk=expedition.environment_id or 0).first()
    if place and not with_tables:
        place.events = place.encounters = None
    return place.value() if place else tables.Environment()
