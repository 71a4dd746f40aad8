"""One turn in peril: throw the procedure's dice, and resolve every result to the end."""

from collections import Counter
from dataclasses import dataclass

from rules.engine import procedures
from rules.engine.events import Event
from rules.engine.expedition.resolving import D20, resolve
from rules.engine.expedition.scene import Group, Meeting, Resolved, Scene, Spoor, describe
from rules.engine.house_rules import HouseRules, pool_rules
from rules.engine.party import Party
from rules.engine.party.friction import Friction
from rules.engine.party.sheet import load
from rules.engine.procedures import Procedure
from rules.engine.results import Hazard, Result, Results
from rules.engine.roller import Faces, Roller

__all__ = ["D20", "Group", "Meeting", "Resolved", "Scene", "Spoor", "describe", "resolve"]


@dataclass(frozen=True, slots=True)
class Roll:
    faces: Faces
    matches: Results


def base(party: Party, rules: HouseRules, friction: Friction | None = None) -> int:
    if not procedures.of(rules).has_base:
        return 0
    return (friction or Friction(pool_rules(rules))).dice(load(party))


def throw(procedure: Procedure, roller: Roller) -> Roll:
    faces = procedure.throw(roller)
    return Roll(faces, (*procedure.due, *procedure.read(faces)))


def play_out(procedure: Procedure, roll: Roll, scene: Scene, roller: Roller) -> Resolved:
    rules, spoor_waiting = procedure.rules, scene.spoor is not None
    events: list[Event] = []
    standing, done, arrived = list(roll.matches), Counter[Result](), False
    for match in roll.matches:
        met = len(scene.met)
        scene, happened = resolve(match, scene, rules, roller, done[match.result])
        done[match.result] += match.times
        if scene.groups and match.result is procedure.brings_spoor:
            spoor_waiting = arrived = arrived or len(scene.met) > met
        events += happened
        # A waived match still resets the pool, but a waived hazard leaves nothing behind.
        if isinstance(match.result, Hazard) and all(each.code == "waived" for each in happened):
            standing.remove(match)
    if roll.matches:
        procedure = procedure.with_base(base(scene.party, rules, scene.friction))
    after = procedure.after(roll.faces, tuple(standing), spoor_waiting=spoor_waiting)
    return scene.remembering(after.memory), events
