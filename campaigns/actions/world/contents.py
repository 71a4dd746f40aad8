"""Playing what a place holds: its creatures, traps and loot. Each is played once."""

import re
from dataclasses import replace
from typing import Any

from campaigns import journal
from campaigns.actions.fights import encounters, survivors, wounds
from campaigns.actions.party import groups, sheet_import
from campaigns.journal import Game
from campaigns.models import Character, Group, Place
from campaigns.models.characters import SAVES
from rules.engine.creatures import Creature
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.engine.house_rules import HouseRules
from rules.engine.library import row_text, stat_line, tables
from rules.engine.party import Role
from rules.engine.roller import Roller
from rules.forms.bestiary import Bestiary
from rules.importers.world import playable


def play(game: Game, place_id: int, kind: str, line: str, bestiary: Bestiary) -> None:
    place = game.get(Place, place_id)
    group = next((each for each in groups.every(game) if each.at == place_id), None)
    if group is None:
        raise Refusal(f"Nobody is at {place.name} now.")
    game.depend_on(group, "place_id", "progress")
    if kind == "survivors":
        _meet_again(game, place, group)
        return
    if (kind, line) not in place.offers():
        raise Refusal("That has been played already, or is no longer in this place’s key.")
    place.used = [*place.used, f"{kind}:{line}"]
    if kind == "creatures":
        arrival = arrival_of(game, line, f"{place.gm_words}\n\n{place.site.notes}", bestiary)
        for band in encounters.begin(game, [arrival], group.tag):
            band.lair = place
    elif kind == "loot":
        sheet_import.add_list(game, None, line, group.tag)
    else:
        journal.play(game, "trap", line=line, group_id=group.tag, place_id=place_id)


def arrival_of(game: Game, line: str, text: str, bestiary: Bestiary) -> tables.Arrival:
    """With no stats on the line, they come from the text around it, or else the GM's bestiary."""
    row = tables.Row(1, 1, stat_line.with_usual_saves(line, game.campaign.save_names))
    if not tables.creatures_of(row):
        written = playable.creatures(text)
        named = [written[n] for n in row_text.mentions(written, line)]
        row = replace(row, creatures=tuple(named or _from_library(line, bestiary)))
    return tables.meet(row, 0, HouseRules(), game.roller())


def _from_library(line: str, bestiary: Bestiary) -> list[Creature]:
    names = map(row_text.name_in, re.split(r",| and ", line)[: tables.MAX_CREATURES])
    return [each.value() for each in dict.fromkeys(map(bestiary.find, names)) if each]


def _meet_again(game: Game, place: Place, group: Group) -> None:
    waiting, place.survivors = place.survivors, []
    if not waiting:
        raise Refusal("They are on the card already.")
    bands = encounters.begin(game, list(map(_survivors_arrival, waiting)), group.tag)
    for band, kept in zip(bands, waiting, strict=True):
        band.lair, band.name, band.notes = place, kept["name"], kept["notes"]
        survivors.wound(game, encounters.foes_of(game, band), kept)


def _survivors_arrival(kept: dict[str, Any]) -> tables.Arrival:
    reading, number = stat_line.read(kept["line"], kept["name"]), len(kept["foes"])
    stats = ((reading.creature, number),) if reading else ()
    return tables.Arrival(
        f"{number} × {kept['name']}" if number > 1 else kept["name"], stats, number
    )


@journal.replayable("trap")
def _spring(game: Game, roller: Roller, line: str, group_id: int | None, place_id: int) -> None:
    """It strikes one of those there, by lot."""
    trap, rolls = playable.trap(line, game.campaign.save_names), roller.at("trap")
    place = game.get(Place, place_id)
    place.used = list(dict.fromkeys([*place.used, f"traps:{line}"]))
    there = {e.id: e.name for e in game.party.of_group(group_id).company if e.role != Role.BEAST}
    if not there:
        raise Refusal("Nobody is here to spring it.")
    rolls.offer("victim", "Victim", there.items())
    who = game.get(Character, rolls.pick("victim", list(there)))
    told: dict[str, Any] = {"who": who.ref, "aside": line, "key": rolls.scope, "tone": Tone.HARM}
    game.log(say(Kind.FIGHT, "trap.sprung", "{who} springs a trap.", public=True, **told))
    if trap.damage:
        avoid, drains = (SAVES[n] if n is not None else "" for n in (trap.avoid, trap.drains))
        wounds.deal_harm(game, roller, [who.pk], trap.damage, trap.name, avoid, drains or "guard")
    game.label("the trap")


def restock(game: Game, place_id: int) -> None:
    """Its key is on offer again, as if nobody had come."""
    place = game.get(Place, place_id)
    if not (place.used or place.survivors):
        raise Refusal("Nothing in its key has been played yet.")
    place.used, place.survivors = [], []
    game.label(f"restocking {place.name}")
    wording = "Restocked: {place}."
    game.log(
        say(Kind.WORLD, "place.restocked", wording, public=False, routine=True, place=str(place))
    )
