"""What the GM does to the creatures on the card, and their morale."""

from typing import Any

from campaigns import journal
from campaigns.actions import edits
from campaigns.actions.fights import encounters, survivors
from campaigns.journal import Game
from campaigns.models import Band, Foe
from campaigns.models.characters import SAVES
from rules.engine import fights
from rules.engine.creatures import Creature
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.expedition.turn import D20
from rules.engine.roller import Roller

_LOST = (Foe.Status.DOWN, Foe.Status.DEAD)


def _note(game: Game, label: str, code: str, wording: str, **values: Any) -> None:
    game.label(label)
    game.log(say(Kind.FIGHT, code, wording, public=False, routine=True, **values))


def _band(game: Game, band_id: int) -> Band:
    encounters.current(game)
    return game.get(Band, band_id)


def add(game: Game, band_id: int) -> None:
    band = _band(game, band_id)
    game.depend_on(band, "archived")
    [foe] = encounters.muster(game, band, 1)
    _note(game, f"adding {foe}", "foe.added", "One more comes: {name}.", name=foe.name)


def remove(game: Game, foe_id: int) -> None:
    foe = game.get(Foe, foe_id)
    survivors.remember_people(game, [foe])
    band, foe.archived = _band(game, foe.band_id), True
    band.archived = not encounters.foes_of(game, band)
    game.depend_on(band, "archived")
    _note(game, f"removing {foe}", "foe.removed", "Taken off the card: {name}.", name=foe.name)


def remove_band(game: Game, band_id: int) -> None:
    band = _band(game, band_id)
    survivors.remember_people(game, foes := encounters.foes_of(game, band))
    for row in (band, *foes):
        row.archived = True
    _note(game, f"removing {band}", "foe.removed", "Taken off the card: {name}.", name=band.name)


def edit(game: Game, foe_id: int, **changes: Any) -> None:
    if changes:
        journal.play(game, "correct-foe", foe_id=foe_id, changes=changes)


@journal.replayable("correct-foe")
def _correct(game: Game, roller: Roller, foe_id: int, changes: dict[str, Any]) -> None:
    foe = game.get(Foe, foe_id)
    band, guard = _band(game, foe.band_id), foe.guard
    for field, value in changes.items():
        setattr(foe, field, value)
    for field in ("guard", "save1"):
        now, full = getattr(foe, field), getattr(foe, f"{field}_max")
        # Whichever of the two was typed stands.
        if now > full:
            setattr(foe, *((f"{field}_max", now) if field in changes else (field, full)))
    if changes.get("save1") == 0 and "status" not in changes:
        foe.status = Foe.Status.DEAD
    _note(game, f"the edit of {foe}", "foe.edited", "Corrected: {name}.", name=foe.name)
    if foe.status in _LOST or foe.guard < guard:
        check_morale(game, band, roller)


def edit_band(game: Game, band_id: int, stats: Creature | None = None, **changes: Any) -> None:
    """New stats reach each creature, less what it has lost."""
    band = _band(game, band_id)
    if not (stats or changes):
        return
    was, foes = band.name, encounters.foes_of(game, band)
    for field, value in changes.items():
        setattr(band, field, edits.fitted(band, field, value))
    for foe in foes:
        if foe.name.rstrip("0123456789 ") == was:
            foe.name = band.name + foe.name.removeprefix(was)
    if stats:
        band.take_stats(stats)
        for foe in foes:
            lost_guard, lost_save = foe.guard_max - foe.guard, foe.save1_max - foe.save1
            vars(foe).update(band.fresh())
            foe.guard, foe.save1 = max(0, foe.guard - lost_guard), max(0, foe.save1 - lost_save)
    _note(game, f"the edit of {band}", "band.edited", "Corrected: {name}.", name=band.name)


def flee(game: Game, band_id: int) -> None:
    band = _band(game, band_id)
    standing = [foe for foe in encounters.foes_of(game, band) if foe.status == Foe.Status.UP]
    if not standing:
        raise Refusal("None of them is left standing.")
    for foe in standing:
        foe.status = Foe.Status.FLED
    game.label(f"the flight of {band}")
    seen, names = encounters.is_seen(game, band), [foe.name for foe in standing]
    game.log(say(Kind.FIGHT, "band.fled", "Fled: {names}.", public=seen, names=names))


def check_morale(game: Game, band: Band, roller: Roller) -> None:
    """Call it when one of a group has been harmed. It rolls only if a check is due."""
    foes = encounters.foes_of(game, band)
    down = sum(foe.status in _LOST for foe in foes)
    stage = fights.morale_stage(len(foes), down, guard_left=foes[0].guard)
    if stage <= band.morale or not any(foe.status == Foe.Status.UP for foe in foes):
        return
    rolls, save = roller.at(f"morale/{band.pk}"), game.campaign.save_names[2]
    die = rolls.total("save", D20, "Morale (d20)")
    band.morale, band.shaken = stage, not fights.passes(die, band.save3)
    why = "its Guard is gone" if len(foes) == 1 else ("first loss", "half are down")[stage - 1]
    code, wording = "morale.held", "Morale holds: {name}."
    if band.shaken:
        code, wording = "morale.broken", "Morale breaks: {name} would flee."
    detail = f"{why} · {save} {band.save3}, rolled {die}"
    game.log(
        say(Kind.FIGHT, code, wording, public=False, detail=detail, key=rolls.scope, name=band.name)
    )


def save(game: Game, foe_id: int, field: str) -> None:
    journal.play(game, "foe-save", foe_id=foe_id, field=field)


@journal.replayable("foe-save")
def _save(game: Game, roller: Roller, foe_id: int, field: str) -> None:
    foe = game.get(Foe, foe_id)
    score = foe.save1 if field == "save1" else getattr(_band(game, foe.band_id), field)
    rolls = roller.at(f"save/f{foe_id}")
    die, name = (
        rolls.total("die", D20, "The save (d20)"),
        game.campaign.save_names[SAVES.index(field)],
    )
    game.label(f"{foe}’s save")
    event = say(
        Kind.ROLL,
        "save",
        "{name} {result} a {save} save.",
        public=False,
        detail=f"d20: {die}, against {score}",
        key=rolls.scope,
        name=foe.name,
        result="passes" if fights.passes(die, score) else "fails",
        save=name,
    )
    game.log(event)
