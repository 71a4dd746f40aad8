"""One turn in peril: add a die, roll the pool, and resolve every match to the end."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.engine import dice, mishaps, pool, tables
from rules.engine.events import Event, Kind, Tone
from rules.engine.house_rules import HouseRules
from rules.engine.party import Character, Party
from rules.engine.pool import Face, Matches
from rules.engine.roller import Faces, Roller
from rules.engine.sheet import base_friction
from rules.engine.tables import Environment, RollTable, Row
from rules.engine.words import count, sentence

D20 = dice.parse("1d20")


@dataclass(frozen=True, slots=True)
class Spoor:
    """An encounter that has left its sign and waits. With no rows, the GM improvises it."""

    rows: tuple[Row, ...] = ()
    extras: int = 0


@dataclass(frozen=True, slots=True)
class Scene:
    party: Party
    environment: Environment
    # None until an expedition's first roll: the pool then follows base friction.
    pool: int | None = None
    spoor: Spoor | None = None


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
    faces = roller.faces("pool", pool.next_roll(pool_size(scene.pool, scene.party, rules)))
    matches = pool.read(faces, rules)
    spoor_waiting = scene.spoor is not None
    events: list[Event] = []
    for face, extras in matches.items():
        scene, happened = resolve(face, extras, scene, rules, roller)
        events += happened
    reset_to = base(scene.party, rules) if matches else 0
    size = pool.after(len(faces), matches, rules, base=reset_to, spoor_waiting=spoor_waiting)
    return replace(scene, pool=size), Roll(faces, matches), events


def resolve(face: Face, extras: int, scene: Scene, rules: HouseRules, roller: Roller) -> Resolved:
    """One match. Its extras are more monsters on a 5 or 6, and more events on the rest."""
    if face is Face.RESPITE:
        text = f"Respite: the pool {'resets' if rules.is_jewelsea else 'shrinks by two'}."
        return scene, [Event(Kind.RESPITE, text, "nothing bad comes of it", Tone.CALM, public=True)]
    more_monsters = face in (Face.SPOOR, Face.ENCOUNTER)
    events: list[Event] = []
    for occurrence in range(1 if more_monsters else 1 + extras):
        rolls = roller.at(face.slug).at(occurrence)
        if rolls.waived():
            happened = [Event(Kind(face.slug), f"{face.name.title()}: waived.", public=True)]
        else:
            scene, happened = _RESOLVERS[face](scene, extras, rules, rolls)
        events += [replace(event, key=rolls.scope) for event in happened]
    return scene, events


def _victim(party: Party, roller: Roller) -> Character:
    return party.characters[roller.pick("victim", [each.id for each in party.adventurers])]


def _nobody(kind: Kind) -> list[Event]:
    return [Event(kind, f"{kind.title()}, but nobody is with the party.", public=True)]


def _grind(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    if not scene.party.adventurers:
        return scene, _nobody(Kind.GRIND)
    if not rules.is_jewelsea:
        return _grind_conditions(scene)
    victim = _victim(scene.party, roller)
    guard = max(0, victim.guard - rules.grind_amount)
    text = f"{victim.name} loses {victim.guard - guard} Guard: {victim.guard} → {guard}."
    if not victim.guard:
        text = f"{victim.name} has no Guard left to lose."
    party = scene.party.with_character(replace(victim, guard=guard))
    return replace(scene, party=party), [_ground(victim, text, "Grind · picked by lot")]


def _grind_conditions(scene: Scene) -> Resolved:
    order = scene.environment.grind_order
    if not order:
        text = "Grind: everyone gains a condition of the GM’s choosing."
        return scene, [Event(Kind.GRIND, text, "no Grind order here", Tone.HARM, public=True)]
    party, events = scene.party, []
    for each in party.adventurers:
        has = {condition.casefold() for condition in each.conditions}
        if gained := next((name for name in order if name.casefold() not in has), None):
            party = party.with_character(replace(each, conditions=(*each.conditions, gained)))
            events.append(_ground(each, f"{each.name} is now {gained}.", "Grind"))
        else:
            text = f"{each.name} already has every condition in the Grind order."
            events.append(_ground(each, text, "Grind"))
    return replace(scene, party=party), events


def _ground(victim: Character, text: str, detail: str) -> Event:
    return Event(Kind.GRIND, text, detail, Tone.HARM, public=True, character_id=victim.id)


def _inventory(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    if not scene.party.adventurers:
        return scene, _nobody(Kind.INVENTORY)
    victim = _victim(scene.party, roller)
    party, event = mishaps.strike(scene.party, victim, roller.total("slot", D20), rules)
    return replace(scene, party=party), [event]


def _look_up(table: RollTable | None, roller: Roller) -> tuple[tuple[Row, ...], str]:
    """The rows rolled, and the small print that says how."""
    if table is None:
        return (), "no table here"
    total, rows = table.roll(roller)
    return rows, f"{table.name}, {table.dice}: {total}{'' if rows else ' has no row'}"


def _environment(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    rows, detail = _look_up(scene.environment.events, roller)
    text = sentence(tables.tell(rows, roller) or "The surroundings change: improvise how")
    return scene, [Event(Kind.ENVIRONMENT, text, detail, cover="The surroundings stir.")]


def _spoor(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    if waiting := scene.spoor:
        extras += waiting.extras
        event = _meet(waiting.rows, extras, "the waiting spoor arrives", rules, roller)
        return replace(scene, spoor=None), [event]
    rows, detail = _look_up(scene.environment.encounters, roller)
    text = sentence(f"Spoor: {tables.signs(rows, roller) or 'the party finds a sign'}")
    spoor = Spoor(rows, extras)
    detail += f" · now waiting: {describe(spoor)}"
    event = Event(Kind.SPOOR, text, detail, cover="The party finds a sign.")
    return replace(scene, spoor=spoor), [event]


def describe(spoor: Spoor) -> str:
    """What is waiting, for the GM."""
    who = " and ".join(map(tables.foretell, spoor.rows)) or "something for you to improvise"
    return f"{who}, with {count(spoor.extras, 'extra')}" if spoor.extras else who


def _encounter(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    rows, detail = _look_up(scene.environment.encounters, roller)
    return scene, [_meet(rows, extras, detail, rules, roller)]


def _meet(
    rows: tuple[Row, ...], extras: int, detail: str, rules: HouseRules, roller: Roller
) -> Event:
    who = " and ".join(
        tables.arrive(row, extras, rules, roller.at(n)) for n, row in enumerate(rows)
    )
    small_print = [detail, *(f"appearing {tables.appearing(row)}" for row in rows)]
    if extras:
        small_print.append(count(extras, "extra"))
    text = sentence(f"Encounter: {who or 'improvise who comes'}")
    return Event(Kind.ENCOUNTER, text, " · ".join(small_print), Tone.HARM, cover="An encounter!")


_RESOLVERS: dict[Face, Callable[[Scene, int, HouseRules, Roller], Resolved]] = {
    Face.GRIND: _grind,
    Face.INVENTORY: _inventory,
    Face.ENVIRONMENT: _environment,
    Face.SPOOR: _spoor,
    Face.ENCOUNTER: _encounter,
}
