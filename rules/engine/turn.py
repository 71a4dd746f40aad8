"""One turn in peril: add a die, roll the pool, and resolve every match to the end."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from rules.engine import calls, dice, mishaps, pool, tables
from rules.engine.events import Event, Kind, Tone, say
from rules.engine.house_rules import HouseRules
from rules.engine.party import Character, Party
from rules.engine.pool import Face, Matches
from rules.engine.roller import Faces, Roller
from rules.engine.sheet import base_friction
from rules.engine.tables import Environment, RollTable, Row
from rules.engine.words import count

D20 = dice.parse("1d20")


@dataclass(frozen=True, slots=True)
class Spoor:
    """An encounter that has left its sign and waits. With no rows, the GM improvises it."""

    rows: tuple[Row, ...] = ()
    extras: int = 0


@dataclass(frozen=True, slots=True)
class Meeting:
    """An encounter that has come. `key` and `text` are its event's."""

    key: str
    text: str
    arrivals: tuple[tables.Arrival, ...]


@dataclass(frozen=True, slots=True)
class Scene:
    party: Party
    environment: Environment
    # None until an expedition's first roll: the pool then follows base friction.
    pool: int | None = None
    spoor: Spoor | None = None
    met: tuple[Meeting, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Roll:
    faces: Faces
    matches: Matches


Resolved = tuple[Scene, list[Event]]


def base(party: Party, rules: HouseRules) -> int:
    return len(base_friction(party)) if rules.is_jewelsea else 0


def pool_size(size: int | None, party: Party, rules: HouseRules) -> int:
    return base(party, rules) if size is None else size


def take(scene: Scene, rules: HouseRules, roller: Roller) -> tuple[Scene, Roll, list[Event]]:
    roll = throw(pool_size(scene.pool, scene.party, rules), rules, roller)
    scene, events = play_out(roll, scene, rules, roller)
    return scene, roll, events


def throw(size: int, rules: HouseRules, roller: Roller) -> Roll:
    """Add a die to a pool of `size`, and roll it. With no match, nothing else happens."""
    faces = roller.faces("pool", pool.next_roll(size))
    return Roll(faces, pool.read(faces, rules))


def play_out(roll: Roll, scene: Scene, rules: HouseRules, roller: Roller) -> Resolved:
    faces, matches = roll.faces, roll.matches
    spoor_waiting = scene.spoor is not None
    events: list[Event] = []
    for face, extras in matches.items():
        scene, happened = resolve(face, extras, scene, rules, roller)
        events += happened
    reset_to = base(scene.party, rules) if matches else 0
    size = pool.after(len(faces), matches, rules, base=reset_to, spoor_waiting=spoor_waiting)
    return replace(scene, pool=size), events


def resolve(face: Face, extras: int, scene: Scene, rules: HouseRules, roller: Roller) -> Resolved:
    """One match. Its extras are more monsters on a 5 or 6, and more events on the rest."""
    if face is Face.RESPITE:
        return scene, [_respite("resets" if rules.is_jewelsea else "shrinks by two")]
    more_monsters = face in (Face.SPOOR, Face.ENCOUNTER)
    events: list[Event] = []
    for occurrence in range(1 if more_monsters else 1 + extras):
        rolls = roller.at(face.slug).at(occurrence)
        if rolls.waived():
            happened = [_in_vain(face, "waived", "{face}: waived.")]
        else:
            scene, happened = _RESOLVERS[face](scene, extras, rules, rolls)
        events += [replace(event, key=rolls.scope) for event in happened]
    return scene, events


def _respite(effect: str) -> Event:
    wording, detail = "Respite: the pool {effect}.", "nothing bad comes of it"
    return say(
        Kind.RESPITE, "respite", wording, public=True, detail=detail, tone=Tone.CALM, effect=effect
    )


def _in_vain(face: Face, code: str, wording: str) -> Event:
    return say(Kind(face.slug), code, wording, public=True, face=face.name.title())


def _nobody(face: Face) -> list[Event]:
    return [_in_vain(face, "nobody", "{face}, but nobody is with the party.")]


def _victim(party: Party, roller: Roller) -> Character:
    roller.offer("victim", "Victim", ((each.id, each.name) for each in party.adventurers))
    return party.characters[roller.pick("victim", [each.id for each in party.adventurers])]


def _ground(code: str, wording: str, detail: str = "Grind", **values: Any) -> Event:
    return say(Kind.GRIND, code, wording, public=True, detail=detail, tone=Tone.HARM, **values)


def _grind(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    if not scene.party.adventurers:
        return scene, _nobody(Face.GRIND)
    if not rules.is_jewelsea:
        return _grind_conditions(scene, roller)
    victim = _victim(scene.party, roller)
    was, now = victim.guard, max(0, victim.guard - rules.grind_amount)
    wording = (
        "{who} loses {lost} Guard: {was} → {now}." if was else "{who} has no Guard left to lose."
    )
    values: dict[str, Any] = {"who": victim.ref, "lost": was - now, "was": was, "now": now}
    event = _ground("grind.guard", wording, "Grind · picked by lot", **values)
    return replace(scene, party=scene.party.with_character(replace(victim, guard=now))), [event]


def _grind_conditions(scene: Scene, roller: Roller) -> Resolved:
    order = roller.keep("order", lambda: list(scene.environment.grind_order))
    if not order:
        wording = "Grind: everyone gains a condition of the GM’s choosing."
        return scene, [_ground("grind.improvise", wording, "no Grind order here")]
    party, events = scene.party, []
    for each in party.adventurers:
        has = {condition.casefold() for condition in each.conditions}
        gained = [name for name in order if name.casefold() not in has][:1]
        party = party.with_character(replace(each, conditions=(*each.conditions, *gained)))
        wording = (
            "{who} is now {gained}."
            if gained
            else "{who} already has every condition in the Grind order."
        )
        events.append(_ground("grind.condition", wording, who=each.ref, gained=gained))
    return replace(scene, party=party), events


def _inventory(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    if not scene.party.adventurers:
        return scene, _nobody(Face.INVENTORY)
    victim, slot = _victim(scene.party, roller), roller.total("slot", D20, "Slot (d20)")
    party, event = mishaps.strike(scene.party, victim, slot, rules)
    return replace(scene, party=party), [event]


def _look_up(table: RollTable | None, roller: Roller) -> tuple[tuple[Row, ...], str]:
    return tables.kept(
        roller, lambda: calls.consult(table, roller) if table else ((), "no table here")
    )


def _environment(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    rows, detail = _look_up(scene.environment.events, roller)
    event = say(
        Kind.ENVIRONMENT,
        "environment",
        "{result}.",
        public=False,
        cover="The surroundings stir.",
        detail=detail,
        aside=" · ".join(row.note for row in rows if row.note),
        result=tables.tell(rows, roller) or "The surroundings change: improvise how",
    )
    return scene, [event]


def _spoor(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    if waiting := scene.spoor:
        extras, scene = extras + waiting.extras, replace(scene, spoor=None)
        return _meet(scene, waiting.rows, extras, "the waiting spoor arrives", rules, roller)
    rows, detail = _look_up(scene.environment.encounters, roller)
    spoor = Spoor(rows, extras)
    event = say(
        Kind.SPOOR,
        "spoor",
        "Spoor: {sign}.",
        public=False,
        cover="The party finds a sign.",
        detail=f"{detail} · now waiting: {describe(spoor)}",
        sign=tables.signs(rows, roller) or "the party finds a sign",
    )
    return replace(scene, spoor=spoor), [event]


def describe(spoor: Spoor) -> str:
    """What is waiting, for the GM."""
    who = " and ".join(map(tables.foretell, spoor.rows)) or "something for you to improvise"
    return f"{who}, with {count(spoor.extras, 'extra')}" if spoor.extras else who


def _encounter(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    rows, detail = _look_up(scene.environment.encounters, roller)
    return _meet(scene, rows, extras, detail, rules, roller)


def _meet(
    scene: Scene, rows: tuple[Row, ...], extras: int, how: str, rules: HouseRules, roller: Roller
) -> Resolved:
    arrivals = [tables.meet(row, extras, rules, roller.at(n)) for n, row in enumerate(rows)]
    small_print = [how, *(f"appearing {tables.appearing(row)}" for row in rows)]
    if extras:
        small_print.append(count(extras, "extra"))
    event = say(
        Kind.ENCOUNTER,
        "encounter",
        "Encounter: {who}.",
        public=False,
        cover="An encounter!",
        detail=" · ".join(small_print),
        tone=Tone.HARM,
        who=" and ".join(each.text for each in arrivals) or "improvise who comes",
    )
    meeting = Meeting(roller.scope, event.text, tuple(arrivals))
    return replace(scene, met=(*scene.met, meeting)), [event]


_RESOLVERS: dict[Face, Callable[[Scene, int, HouseRules, Roller], Resolved]] = {
    Face.GRIND: _grind,
    Face.INVENTORY: _inventory,
    Face.ENVIRONMENT: _environment,
    Face.SPOOR: _spoor,
    Face.ENCOUNTER: _encounter,
}
