"""After an encounter, a place's own creatures wait there, and a person keeps their wounds."""

from collections.abc import Collection, Iterable
from typing import Any

from campaigns.journal import Game
from campaigns.models import Band, Encounter, Foe, Page, Place
from rules.engine import fights
from rules.engine.library import stat_line

_GONE = (Encounter.Ending.DEFEATED, Encounter.Ending.FLED)


def remember(game: Game, bands: Collection[Band], ending: str) -> None:
    leaving = {band.pk for band in bands}
    remember_people(game, [foe for foe in game.all(Foe) if foe.band_id in leaving])
    for band in (each for each in bands if each.lair_id):
        standing = [
            {"name": foe.name, "guard": foe.guard, "save1": foe.save1}
            for foe in game.all(Foe)
            if foe.band_id == band.pk and foe.status == Foe.Status.UP and not foe.page_id
        ]
        if standing and ending not in _GONE:
            place = game.tracker.watch(Place.objects.get(pk=band.lair_id or 0))
            line = stat_line.write(band.as_value()) if band.has_stats else ""
            kept = {"name": band.name, "line": line, "notes": band.notes, "foes": standing}
            place.survivors = [*place.survivors, kept | {"since": game.campaign.now}]


def wound(game: Game, foes: list[Foe], kept: dict[str, Any]) -> None:
    """Make fresh creatures into those that were remembered."""
    is_rested = game.campaign.now - kept["since"] >= fights.RESTED_SECONDS
    for foe, was in zip(foes, kept["foes"], strict=True):
        foe.name, foe.save1 = was["name"], was["save1"]
        foe.guard = foe.guard_max if is_rested else was["guard"]
        foe.guard_max, foe.save1_max = max(foe.guard, foe.guard_max), max(foe.save1, foe.save1_max)


def remember_people(game: Game, foes: Iterable[Foe]) -> None:
    """What is kept is what they have lost, so that their stat line can still be edited."""
    for foe in (each for each in foes if each.page_id):
        game.tracker.watch(Page.objects.get(pk=foe.page_id or 0)).wounds = {
            "guard": foe.guard_max - foe.guard,
            "save1": foe.save1_max - foe.save1,
            "dead": foe.status == Foe.Status.DEAD,
            "since": game.campaign.now,
        }


def wound_person(game: Game, foe: Foe, wounds: dict[str, int]) -> None:
    foe.guard, foe.save1 = fights.as_wounded(foe.guard, foe.save1, wounds, game.campaign.now)
