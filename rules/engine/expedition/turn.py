"""One turn in peril: throw the procedure's dice, and resolve every result to the end."""

from dataclasses import dataclass

from rules.engine import procedures
from rules.engine.events import Event
from rules.engine.expedition.resolving import D20, resolve
from rules.engine.expedition.scene import Group, Meeting, Resolved, Scene, Spoor, describe
from rules.engine.house_rules import HouseRules
from rules.engine.party import Party
from rules.engine.party.sheet import base_friction
from rules.engine.procedures import Procedure
from rules.engine.results import Hazard, Results
from rules.engine.roller import Faces, Roller

__all__ = ["D20", "Group", "Meeting", "Resolved", "Scene", "Spoor", "describe", "resolve"]


@dataclass(frozen=True, slots=True)
class Roll:
    faces: Faces
    matches: Results


def base(party: Party, rules: HouseRules) -> int:
    return len(base_friction(party)) if procedures.BY_KEY[rules.draft].has_base else 0


def pool_size(size: int | None, party: Party, rules: HouseRules) -> int:
    return base(party, rules) if size is None else size


def throw(procedure: Procedure, roller: Roller) -> Roll:
    faces = procedure.throw(roller)
    return Roll(faces, {**procedure.due, **procedure.read(faces)})


def play_out(procedure: Procedure, roll: Roll, scene: Scene, roller: Roller) -> Resolved:
    rules, spoor_waiting = procedure.rules, scene.spoor is not None
    events: list[Event] = []
    standing = dict(roll.matches)
    for result, extras in roll.matches.items():
        met = len(scene.met)
        scene, happened = resolve(result, extras, scene, rules, roller)
        if scene.groups and result is procedure.brings_spoor:
            spoor_waiting = len(scene.met) > met
        events += happened
        # A waived match still resets the pool, but a waived hazard leaves nothing behind.
        if isinstance(result, Hazard) and happened[0].code == "waived":
            del standing[result]
    if roll.matches:
        procedure = procedure.with_base(base(scene.party, rules))
    after = procedure.after(roll.faces, standing, spoor_waiting=spoor_waiting)
    return scene.remembering(after.memory), events
