"""A place's own creatures wait there between encounters, with their wounds."""

from collections.abc import Iterable
from typing import Any

from campaigns.journal import Game
from campaigns.models import Band, Encounter, Foe, Place
from rules.engine.clock import HOUR
from rules.engine.library import stat_line

# After this long, their Guard is back.
_NIGHT = 8 * HOUR
_GONE = (Encounter.Ending.DEFEATED, Encounter.Ending.FLED)


def remember(game: Game, bands: Iterable[Band]) -> None:
    for band in (each for each in bands if each.lair_id):
        standing = [
            {"name": foe.name, "guard": foe.guard, "save1": foe.save1}
            for foe in game.all(Foe)
            if foe.band_id == band.pk and foe.status == Foe.Status.UP
        ]
        if standing and game.get(Encounter, band.encounter_id).ending not in _GONE:
            place = game.tracker.watch(Place.objects.get(pk=band.lair_id or 0))
            line = stat_line.write(band.as_value()) if band.has_stats else ""
            kept = {"name": band.name, "line": line, "notes": band.notes, "foes": standing}
            place.survivors = [*place.survivors, kept | {"since": game.campaign.now}]


def wound(game: Game, foes: list[Foe], kept: dict[str, Any]) -> None:
    """Make fresh creatures into those that were remembered."""
    is_rested = game.campaign.now - kept["since"] >= _NIGHT
    for foe, was in zip(foes, kept["foes"], strict=True):
        foe.name, foe.save1 = was["name"], was["save1"]
        foe.guard = foe.guard_max if is_rested else was["guard"]
        foe.guard_max, foe.save1_max = max(foe.guard, foe.guard_max), max(foe.save1, foe.save1_max)
