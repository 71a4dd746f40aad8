"""Resolving each result of a check to the end, whichever procedure gave it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules.engine import dice, procedures, results
from rules.engine.events import Event, Kind, Tone, say
from rules.engine.expedition import lights
from rules.engine.expedition.scene import Meeting, Resolved, Scene, Spoor, describe
from rules.engine.house_rules import HouseRules, pool_rules
from rules.engine.library import calls, tables
from rules.engine.library.tables import RollTable, Row
from rules.engine.party import Character, Party, mishaps
from rules.engine.pool import CONDITION, Face
from rules.engine.results import Hazard, Match, Result
from rules.engine.roller import Roller
from rules.engine.words import count

D20 = dice.parse("1d20")
# These happen in one place.
_LOCAL = (Face.ENVIRONMENT, Face.SPOOR, Face.ENCOUNTER)

_KINDS: Mapping[Result, Kind] = {
    Hazard.EXHAUSTION: Kind.GRIND,
    Hazard.FATIGUE: Kind.GRIND,
    Hazard.TABLE: Kind.ENVIRONMENT,
    Hazard.GUTTERING: Kind.TIMER,
    Hazard.BURNOUT: Kind.TIMER,
}


def resolve(
    match: Match, scene: Scene, rules: HouseRules, roller: Roller, done: int = 0
) -> Resolved:
    """One match. `done` is how many events of its result the same roll has brought before it."""
    face, extras, table = match
    if face is Face.RESPITE:
        return scene, [_respite(procedures.pool_of(rules).respite)]
    events: list[Event] = []
    for occurrence in range(done, done + match.times):
        rolls = roller.at(face.slug).at(occurrence)
        if rolls.waived():
            happened = [_in_vain(face, "waived", "{face}: waived.")]
        elif face is Hazard.TABLE:
            happened = [_on_table(scene, table, rolls)]
        elif scene.groups and face in _LOCAL:
            scene, happened = _to_one_group(face, scene, extras, rules, rolls)
        else:
            scene, happened = _happen(face, scene, extras, rules, rolls)
        events += [replace(event, key=rolls.scope) for event in happened]
    return scene, events


def _happen(face: Result, scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    arrives = scene.spoor is not None and face is procedures.of(rules).brings_spoor
    return (_arrival if arrives else _RESOLVERS[face])(scene, extras, rules, roller)


def _to_one_group(
    face: Result, scene: Scene, extras: int, rules: HouseRules, roller: Roller
) -> Resolved:
    """Picked by lot. Each has rolls of its own, so that a Change of group reads its own table."""
    groups = {each.id: each for each in scene.groups}
    roller.offer("group", "Who", ((pk, each.name) for pk, each in groups.items()))
    group = groups[roller.pick("group", list(groups))]
    there = replace(scene, environment=group.environment, spoor=group.spoor, met=())
    there, events = _happen(face, there, extras, rules, roller.at(f"group{group.id}"))
    alike = (pk for pk, each in groups.items() if each.environment_id == group.environment_id)
    groups |= {pk: replace(groups[pk], spoor=there.spoor) for pk in alike}
    met = (replace(each, group_id=group.id or None) for each in there.met)
    told = [replace(each, detail=f"by {group.name} · {each.detail}") for each in events]
    return replace(scene, groups=tuple(groups.values()), met=(*scene.met, *met)), told


def _respite(effect: str) -> Event:
    wording, detail = "Respite: the pool {effect}.", "nothing bad comes of it"
    return say(
        Kind.RESPITE, "respite", wording, public=True, detail=detail, tone=Tone.CALM, effect=effect
    )


def _in_vain(face: Result, code: str, wording: str) -> Event:
    return say(
        _KINDS.get(face) or Kind(face.slug), code, wording, public=True, face=results.name(face)
    )


def _nobody(face: Result) -> list[Event]:
    return [_in_vain(face, "nobody", "{face}, but nobody is with the party.")]


def _victim(party: Party, roller: Roller) -> Character:
    roller.offer("victim", "Victim", ((each.id, each.name) for each in party.adventurers))
    return party.characters[roller.pick("victim", [each.id for each in party.adventurers])]


def _ground(code: str, wording: str, detail: str = "Grind", **values: Any) -> Event:
    return say(Kind.GRIND, code, wording, public=True, detail=detail, tone=Tone.HARM, **values)


def _grind(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    if not (struck := scene.party.adventurers):
        return scene, _nobody(Face.GRIND)
    ruleset, party, events = pool_rules(rules), scene.party, []
    if by_lot := ruleset.grind_strikes == "one":
        struck = [_victim(party, roller)]
    if ruleset.grind_takes == CONDITION:
        return _grind_conditions(scene, struck, roller)
    takes, detail = dice.parse(ruleset.grind_takes), "Grind · picked by lot" if by_lot else "Grind"
    amount = takes.low
    if takes.low < takes.high:
        amount = roller.total("amount", takes, f"Guard lost ({takes})")
        detail += f" · {takes}: {amount}"
    for each in struck:
        was, now = each.guard, max(0, each.guard - amount)
        wording = (
            "{who} loses {lost} Guard: {was} → {now}."
            if was
            else "{who} has no Guard left to lose."
        )
        events.append(
            _ground("grind.guard", wording, detail, who=each.ref, lost=was - now, was=was, now=now)
        )
        party = party.with_character(replace(each, guard=now))
    return replace(scene, party=party), events


def _grind_conditions(scene: Scene, struck: list[Character], roller: Roller) -> Resolved:
    order = roller.keep("order", lambda: list(scene.environment.grind_order))
    if not order:
        who = "everyone" if struck == scene.party.adventurers else struck[0].name
        wording = "Grind: {whom} gains a condition of the GM’s choosing."
        return scene, [_ground("grind.improvise", wording, "no Grind order here", whom=who)]
    party, events = scene.party, []
    for each in struck:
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


def _exhaustion(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    detail = "without one, everyone gains a condition"
    return scene, [_ground("exhaustion", "Exhaustion: take a breather next turn.", detail)]


def _fatigue(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    if not scene.party.adventurers:
        return scene, _nobody(Hazard.FATIGUE)
    scene, events = _grind_conditions(scene, scene.party.adventurers, roller)
    return scene, [replace(each, detail="exhausted, with no breather") for each in events]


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


def _on_table(scene: Scene, name: str, roller: Roller) -> Event:
    rows, detail = _look_up(scene.named.get(name), roller)
    return say(
        Kind.ENVIRONMENT,
        "table.matched",
        "{result}.",
        public=False,
        cover="Something happens.",
        detail=detail,
        aside=" · ".join(row.note for row in rows if row.note),
        result=tables.tell(rows, roller) or f"You have no table called {name}: improvise",
    )


def _spoor(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    if spoor := scene.spoor:
        detail = "still waiting"
    else:
        rows, rolled = _look_up(scene.environment.encounters, roller)
        spoor, detail = Spoor(rows, extras), f"{rolled} · now waiting"
    event = say(
        Kind.SPOOR,
        "spoor",
        "Spoor: {sign}.",
        public=False,
        cover="The party finds a sign.",
        detail=f"{detail}: {describe(spoor)}",
        sign=tables.signs(spoor.rows, roller) or "the party finds a sign",
    )
    return replace(scene, spoor=spoor), [event]


def _arrival(scene: Scene, extras: int, rules: HouseRules, roller: Roller) -> Resolved:
    assert scene.spoor
    rows, extras = scene.spoor.rows, extras + scene.spoor.extras
    scene = replace(scene, spoor=None)
    return _meet(scene, rows, extras, "the waiting spoor arrives", rules, roller)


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


_RESOLVERS: dict[Result, Callable[[Scene, int, HouseRules, Roller], Resolved]] = {
    Face.GRIND: _grind,
    Face.INVENTORY: _inventory,
    Face.ENVIRONMENT: _environment,
    Face.SPOOR: _spoor,
    Face.ENCOUNTER: _encounter,
    Hazard.EXHAUSTION: _exhaustion,
    Hazard.FATIGUE: _fatigue,
    Hazard.GUTTERING: lambda scene, *_: lights.gutter(scene),
    Hazard.BURNOUT: lambda scene, *_: lights.burn_out(scene),
}
