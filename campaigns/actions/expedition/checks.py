"""The check that each turn in peril brings, and what comes of it."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from campaigns.actions.expedition import expeditions
from campaigns.actions.fights import encounters
from campaigns.actions.party import groups, lights
from campaigns.journal import Game
from campaigns.models import Expedition, PoolRoll, Spoor, Step
from campaigns.models.checks import stored_rules, to_store
from rules.engine import procedures
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, say
from rules.engine.expedition import turn
from rules.engine.house_rules import HouseRules, pool_rules
from rules.engine.library import tables
from rules.engine.pool import Face
from rules.engine.procedures import THROW, Memory, Procedure
from rules.engine.results import Hazard, Match, Result
from rules.engine.roller import Faces, Roller
from rules.engine.words import listed
from rules.models import Environment
from rules.models.tables import Namesakes

# The part of an environment that a result is looked up in.
_LOOKED_UP_IN: dict[Result, str] = {
    Face.GRIND: "grind_order",
    Hazard.FATIGUE: "grind_order",
    Face.ENVIRONMENT: "events",
    Face.SPOOR: "encounters",
    Face.ENCOUNTER: "encounters",
}
_ON_A_LIGHT = {Hazard.GUTTERING, Hazard.BURNOUT}


def roll(
    game: Game, expedition: Expedition, roller: Roller, step: str, *, breather: bool = False
) -> list[Event]:
    """For the turn that has just begun. In safety there is no check."""
    if not (expedition.in_peril or breather):
        return []
    procedure = _standing(game, expedition, _rules(game, roller))
    roller = roller.at(expedition.turn)
    if breather and (rested := procedure.breathe(in_peril=expedition.in_peril)) != procedure:
        procedure = rested
        _remember(game, expedition, procedure.memory)
    if breather:
        _remember(game, expedition, procedures.unexhausted(expedition.checks))
    if not expedition.in_peril:
        return []
    if step not in procedure.steps:
        if roller.scope + THROW in roller.given:
            when = Step(step).label.lower()
            raise Refusal(f"{procedure.label}: no die is rolled in a {when}. Clear the dice.")
        return []
    return _check(game, expedition, procedure, roller)


def hold_dials(game: Game, expedition: Expedition, roller: Roller) -> None:
    """A meal may lighten a pack, but the dice that a breather asked for are those that it rolls."""
    if expedition.in_peril:
        _remember(game, expedition, _standing(game, expedition, _rules(game, roller)).settings)


def typed(expedition: Expedition, faces: Faces) -> dict[str, Any]:
    """Real dice for the coming turn, by their keys."""
    if faces and not expedition.in_peril:
        raise Refusal("In safety no dice are rolled. Clear them, or switch to peril.")
    return {f"{expedition.turn + 1}/{THROW}": faces} if faces else {}


def quiet(game: Game, expedition: Expedition, step: str) -> str:
    """The small print of turns that brought nothing."""
    procedure = procedures.of(game.campaign.rules)
    if not expedition.in_peril:
        return "in safety, no roll"
    return procedure.quiet if step in procedure.steps else f"no roll in a {step}"


def rest(game: Game, expedition: Expedition) -> None:
    """The party has slept a night."""
    _remember(game, expedition, procedures.slept(expedition.checks))


def call(game: Game, expedition: Expedition, roller: Roller) -> list[Event]:
    """The GM has the check rolled, and no time passes."""
    procedure = _standing(game, expedition, _rules(game, roller))
    if not procedure.call:
        raise Refusal(f"{procedure.label} is rolled only as time passes.")
    if not expedition.in_peril:
        raise Refusal("In safety no dice are rolled. Switch to peril first.")
    game.depend_on(expedition, "in_peril")
    happened = _check(game, expedition, procedure, roller)
    now = procedures.of(procedure.rules, expedition.memory).reading
    wording, detail = "{call}: the {noun} is rolled.", f"no time passes · now {now}"
    told: dict[str, Any] = {"call": procedure.call, "noun": procedure.noun, "detail": detail}
    return [say(Kind.EXPEDITION, "check.called", wording, public=True, **told), *happened]


def out_of_turn(game: Game, expedition: Expedition, roller: Roller, face: Face) -> list[Event]:
    before = _scene(game, expedition, [face])
    scene, happened = turn.resolve(Match(face), before, _rules(game, roller), roller)
    return happened + _apply(game, expedition, scene, roller)


def correct(game: Game, **dials: int) -> None:
    expedition = expeditions.current(game)
    was = _standing(game, expedition, game.campaign.rules)
    if not dials.keys() <= was.memory.keys():
        raise Refusal("The rules have been switched since that was shown, so nothing was done.")
    _remember(game, expedition, dials)
    now = procedures.of(was.rules, expedition.memory)
    game.label(f"the {was.noun}’s correction")
    wording, detail = "The {noun} is set to {now}.", f"was {was.reading}"
    told: dict[str, Any] = {"detail": detail, "noun": was.noun, "now": now.reading}
    game.log(say(Kind.EXPEDITION, "pool.corrected", wording, public=True, routine=True, **told))


def switch(game: Game, name: str, on: bool) -> None:
    """One of the ruleset's switches of base friction. The pool feels it when it next resets."""
    expedition = expeditions.current(game)
    if (dice := dict(pool_rules(game.campaign.rules).switches).get(name)) is None:
        raise Refusal("The rules no longer have that switch.")
    if on != (name in expedition.switches):
        expedition.switches = [each for each in expedition.switches if each != name] + [name] * on
        game.label(f"switching {'on' if on else 'off'} {name}")
        wording = "{name}: base friction +{dice}." if on else "No longer: {name}."
        game.log(say(Kind.EXPEDITION, "switch", wording, public=True, name=name, dice=dice, on=on))


def _rules(game: Game, roller: Roller) -> HouseRules:
    return stored_rules(roller.keep("rules", lambda: to_store(game.campaign.rules)))


def _standing(game: Game, expedition: Expedition, rules: HouseRules) -> Procedure:
    procedure = procedures.of(rules, expedition.memory)
    # The party is read only for a dial that still follows its load.
    follows_load = None in procedure.memory.values()
    if not follows_load:
        return procedure
    return procedure.with_base(turn.base(game.party, rules, game.campaign.friction(rules)))


def _remember(game: Game, expedition: Expedition, memory: Memory) -> None:
    game.depend_on(expedition, *expedition.remember(memory))


def _waiting(game: Game, environment_id: int | None) -> Spoor | None:
    return next((each for each in game.all(Spoor) if each.environment_id == environment_id), None)


def _check(game: Game, expedition: Expedition, procedure: Procedure, roller: Roller) -> list[Event]:
    place = expedition.environment
    spoor_waiting = _waiting(game, expedition.environment_id) is not None
    roll = turn.throw(procedure, roller)
    # Most rolls bring nothing, and then need neither the party nor the tables.
    if roll.matches:
        scene = _scene(game, expedition, [each.result for each in roll.matches])
        if procedure.rules.pool:
            scene = _under_own_rules(game, scene, procedure.rules, roll, roller)
        scene, happened = turn.play_out(procedure, roll, scene, roller)
        after = procedures.of(procedure.rules, scene.memory)
        happened += _apply(game, expedition, scene, roller)
    else:
        after, happened = procedure.after(roll.faces, (), spoor_waiting=spoor_waiting), []
    _remember(game, expedition, after.memory)
    if roll.faces:
        game.record(
            PoolRoll(
                expedition=expedition,
                environment=place,
                place=place.name if place else "",
                turn=expedition.turn,
                faces=roll.faces,
                before=procedure.snapshot,
                pool_after=after.level or 0,
                spoor_waiting=spoor_waiting,
                house_rules=to_store(procedure.rules),
            )
        )
    return happened


def _under_own_rules(
    game: Game, scene: turn.Scene, rules: HouseRules, roll: turn.Roll, roller: Roller
) -> turn.Scene:
    """With the tables that its faces name, and the switches as they stood."""
    find, now = Namesakes(game.campaign.owner_id).find, game.campaign.friction(rules)
    others = roller.keep("friction", lambda: dict(now.others) if now else {})
    friction = now and replace(now, others=tuple(others.items()))
    named = {each.table: find(each.table) for each in roll.matches if each.table}
    return replace(scene, friction=friction, named=named)


def _scene(game: Game, expedition: Expedition, results: Collection[Result]) -> turn.Scene:
    """With as much as those results need."""

    def around(environment_id: int | None) -> tuple[tables.Environment, turn.Spoor | None]:
        waiting = _waiting(game, environment_id)
        return _environment(environment_id, results), waiting.as_value() if waiting else None

    here, spoor = around(expedition.environment_id)
    scene = turn.Scene(game.party, here, spoor=spoor)
    if groups.every(game)[1:]:
        apart = (
            turn.Group(
                each.tag or 0,
                listed(who.name for who in groups.members(game, each)),
                each.environment_id,
                *around(each.environment_id),
            )
            for each in groups.manned(game)
        )
        scene = replace(scene, groups=tuple(apart))
    return scene if _ON_A_LIGHT.isdisjoint(results) else replace(scene, lights=lights.burning(game))


def _apply(game: Game, expedition: Expedition, scene: turn.Scene, roller: Roller) -> list[Event]:
    game.party = scene.party
    lights.burn(game, scene.lights)
    spoors = {each.environment_id: each.spoor for each in scene.groups}
    for where, spoor in (spoors or {expedition.environment_id: scene.spoor}).items():
        if (waiting := _waiting(game, where)) and not spoor:
            waiting.archived = True
        elif spoor and not waiting:
            rows, extras = tables.dump_rows(spoor.rows), spoor.extras
            game.create(Spoor(environment_id=where, rows=rows, extras=extras, turn=expedition.turn))
    return encounters.admit_all(game, scene.met, roller)


def _environment(environment_id: int | None, results: Collection[Result]) -> tables.Environment:
    names = frozenset(_LOOKED_UP_IN[each] for each in results if each in _LOOKED_UP_IN)
    if not names:
        return tables.Environment()
    found = Environment.objects.select_related(*names).filter(pk=environment_id or 0).first()
    parts = {name: getattr(found, name, None) for name in names}
    return tables.Environment(**{name: part.value() for name, part in parts.items() if part})
