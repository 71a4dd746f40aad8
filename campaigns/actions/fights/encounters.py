"""An encounter's course: its coming, its reveal, the fight and its end."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.actions.expedition import expeditions
from campaigns.actions.fights import survivors
from campaigns.actions.party import groups, sheet_import
from campaigns.journal import Game
from campaigns.models import Band, Encounter, Event, Foe, Step
from campaigns.models.played_tables import played_table
from rules.engine import dice, events
from rules.engine.creatures import Creature
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.engine.expedition.turn import Meeting
from rules.engine.library import tables
from rules.engine.roller import Roller
from rules.engine.words import count, excerpt

_IMPROVISED = tables.Arrival("Something", (), 1)
_FULL = f"An encounter holds {Foe.LIMIT} creatures, in {Band.LIMIT} groups."


def current(game: Game) -> Encounter:
    expedition = expeditions.current(game)
    if expedition.encounter is None:
        raise Refusal("That encounter is over.")
    game.depend_on(expedition, "encounter_id")
    return game.tracker.watch(expedition.encounter)


def is_seen(game: Game, band: Band) -> bool:
    return band.told in current(game).revealed


def foes_of(game: Game, band: Band) -> list[Foe]:
    return [foe for foe in game.all(Foe) if foe.band_id == band.pk]


def group_in_play(game: Game) -> int | None:
    """Whom creatures come upon, unless the GM says: the group that last met any, or the first."""
    if bands := game.all(Band):
        return bands[-1].group_id
    return next((each.tag for each in groups.manned(game)), None)


def begin(
    game: Game, arrivals: Sequence[tables.Arrival], group_id: int | None, *, seen: bool = False
) -> list[Band]:
    """An encounter by the GM's hand. Until it is `seen`, players get no hint of it."""
    expeditions.current(game)
    who = " and ".join(each.text for each in arrivals)
    event = say(
        Kind.ENCOUNTER, "encounter", "Encounter: {who}.", public=seen, tone=Tone.HARM, who=who
    )
    meeting = Meeting(f"{game.campaign.revision}/", event.text, tuple(arrivals), group_id)
    before = game.all(Band)
    if left_out := _admit(game, meeting, game.roller()):
        raise Refusal(f"There is no room for {left_out} of them. {_FULL}")
    if seen:
        current(game).revealed = [*current(game).revealed, meeting.key + meeting.text]
    game.log(event)
    game.label("the encounter")
    return [band for band in game.all(Band) if band not in before]


def bring(
    game: Game,
    name: str,
    creature: Creature | None,
    number: dice.Dice,
    revealed: bool,
    group_id: int | None,
) -> None:
    """So many of one kind. With no stats, the GM types their line later."""
    many, name = max(1, game.roller().total("number", number)), creature.name if creature else name
    stats = ((creature, many),) if creature else ()
    arrival = tables.Arrival(f"{many} × {name}" if many > 1 else name, stats, many)
    begin(game, [arrival], group_id, seen=revealed)


def bring_one(game: Game, creature: Creature) -> None:
    begin(game, [tables.Arrival(creature.name, ((creature, 1),), 1)], group_in_play(game))


def admit_all(game: Game, meetings: Sequence[Meeting], roller: Roller) -> list[events.Event]:
    """What the dice bring never stops a turn: those who do not fit are only told of."""
    left_out = sum(_admit(game, each, replace(roller, scope=each.key)) for each in meetings)
    wording = "{number} more wait off the card. " + _FULL
    event = say(Kind.FIGHT, "encounter.full", wording, public=False, routine=True, number=left_out)
    return [event] if left_out else []


def _admit(game: Game, meeting: Meeting, roller: Roller) -> int:
    """Put those who have come on the card, opening it if need be. Returns how many did not fit."""
    expedition = expeditions.current(game)
    if expedition.encounter_id is None:
        expedition.encounter = game.create(Encounter())
    encounter, reaction, left_out = current(game), _reaction(game, roller), 0
    for arrival in meeting.arrivals or [_IMPROVISED]:
        for creature, number in arrival.groups or [(None, arrival.number)]:
            room = Foe.LIMIT - len(game.all(Foe)) if len(game.all(Band)) < Band.LIMIT else 0
            left_out += max(0, number - room)
            if room:
                band = _band(creature, arrival)
                band.encounter, band.reaction = encounter, reaction
                band.told, band.group_id = meeting.key + meeting.text, meeting.group_id
                muster(game, game.create(band), min(number, room))
    return left_out


def _band(creature: Creature | None, arrival: tables.Arrival) -> Band:
    if creature is None:
        # "3 ghouls in lace, asking the way" are "Ghouls in lace", until the GM says otherwise.
        name = re.split(r"[,.:;(]", re.sub(r"^\d+ (× )?", "", arrival.text))[0].strip()
        name = excerpt(name or _IMPROVISED.text)
        return Band(name=name[0].upper() + name[1:], has_stats=False, notes=arrival.note)
    notes = "\n".join(filter(None, (creature.notes, arrival.note)))
    band = Band(name=excerpt(creature.name, 100), notes=notes)
    band.take_stats(creature)
    return band


def muster(game: Game, band: Band, number: int) -> list[Foe]:
    """Add creatures to a group, numbered on from any of their name."""
    taken = {foe.name for foe in game.all(Foe)}
    alike = sum(name.rstrip("0123456789 ") == band.name.rstrip("0123456789 ") for name in taken)
    names = [band.name] if number == 1 and not alike else []
    while len(names) < number:
        alike += 1
        names += {f"{band.name} {alike}"} - taken
    return game.create_all([Foe(band=band, name=name, **band.fresh()) for name in names])


def _reaction(game: Game, roller: Roller) -> str:
    def look_up() -> dict[str, object] | None:
        table = played_table(game.campaign, "reaction_table")
        return {"dice": str(table.dice), "rows": tables.dump_rows(table.rows)} if table else None

    kept: Any = roller.keep("reactions", look_up) or {"dice": "2d6", "rows": []}
    total = roller.total("reaction", dice.parse(kept["dice"]), "Reaction")
    rows = (row for row in tables.load_rows(kept["rows"]) if row.low <= total <= row.high)
    return next((f"{total}: {row.text}" for row in rows), str(total))


def show(game: Game, event: Event) -> None:
    """Revealing the event that told of some creatures shows them on the card too."""
    expedition = game.campaign.expedition
    if expedition and expedition.encounter_id and event.kind == Kind.ENCOUNTER:
        _show(game, [band for band in game.all(Band) if _tells_of(event, band)])


def _tells_of(event: Event, band: Band) -> bool:
    return band.told.startswith(event.key) and band.told.endswith(event.text)


def _show(game: Game, bands: list[Band]) -> None:
    if bands:
        encounter = current(game)
        encounter.revealed = list(dict.fromkeys([*encounter.revealed, *(b.told for b in bands)]))


def reveal(game: Game) -> None:
    hidden = [band for band in game.all(Band) if not is_seen(game, band)]
    if not hidden:
        raise Refusal("The players see all of them already.")
    _show(game, hidden)
    for event in _arrivals(game, hidden):
        if event.can_reveal:
            game.tracker.watch(event).revealed = True
    game.label("the reveal")


def _arrivals(game: Game, bands: list[Band]) -> list[Event]:
    """The events that told of their coming."""
    told = Event.objects.filter(entry__expedition=game.entry.expedition, entry__standing=True)
    latest = told.filter(kind=Kind.ENCOUNTER).order_by("-id")[: Band.LIMIT]
    return [event for event in latest if any(_tells_of(event, band) for band in bands)]


def fight(game: Game) -> None:
    encounter, expedition = current(game), expeditions.current(game)
    if encounter.is_fight:
        raise Refusal("The fight is on already.")
    encounter.first_round, encounter.step_before = expedition.turn, expedition.step
    expedition.step = Step.ROUND
    game.label("the start of the fight")
    game.log(say(Kind.FIGHT, "fight.begun", "A fight begins.", public=True, tone=Tone.HARM))


def end(game: Game, ending: str, loot: str = "", beside: int | None = None) -> None:
    """In a split party it ends only for the group that faces the band `beside`, if one is given."""
    encounter, every = current(game), game.all(Band)
    where = game.get(Band, beside).group_id if beside else next((b.group_id for b in every), None)
    ended = [band for band in every if not beside or band.group_id == where]
    others = [band for band in every if band not in ended]
    was_seen = any(is_seen(game, band) for band in ended) if others else bool(encounter.revealed)
    was_hinted = any(event.cover for event in _arrivals(game, ended))
    # Rounds go on only against creatures that players know of.
    lasted = "" if any(is_seen(game, band) for band in others) else _stop_the_rounds(game)
    if others:
        _take_off(game, ended, ending)
    else:
        encounter.ending = ending
        expeditions.close_encounter(game)
    known, how = was_seen or was_hinted or bool(lasted), str(Encounter.Ending(ending).label)
    wording = "The encounter is over. {how}."
    game.log(say(Kind.FIGHT, f"encounter.{ending}", wording, public=known, detail=lasted, how=how))
    if loot.strip():
        sheet_import.add_list(game, None, loot, where)
    game.label("the end of the encounter")


def _stop_the_rounds(game: Game) -> str:
    """How many there have been, if it is a fight."""
    encounter, expedition = current(game), expeditions.current(game)
    if (first := encounter.first_round) is None:
        return ""
    encounter.first_round, expedition.step = None, encounter.step_before
    return count(expedition.turn - first + 1, "round")


def walk_away(game: Game, group_id: int | None) -> None:
    """One group moves on from whatever it has met."""
    if expeditions.current(game).encounter_id is None:
        return
    left = [band for band in game.all(Band) if band.group_id == group_id]
    if left == game.all(Band):
        end(game, Encounter.Ending.EVADED)
    else:
        _take_off(game, left, Encounter.Ending.EVADED)


def _take_off(game: Game, bands: list[Band], ending: str) -> None:
    survivors.remember(game, bands, ending)
    encounter, gone = current(game), {band.told for band in bands}
    encounter.revealed = [each for each in encounter.revealed if each not in gone]
    for row in (*bands, *(foe for band in bands for foe in foes_of(game, band))):
        row.archived = True
