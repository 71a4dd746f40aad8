"""Plays: actions that store their rolls, so that "Change" can run them again with one altered.

A play is run again on the game as it stood at the time. Only what then comes out differently is
applied to the game as it stands now, so nothing that happened in between is touched.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from campaigns.journal import obstacles
from campaigns.journal.changes import Cell, Change, cells, is_creation, values_of, written
from campaigns.journal.game import Game
from campaigns.journal.undo import load, restore, versions
from campaigns.models import Entry, Event, Item, State
from rules.engine.errors import Refusal
from rules.engine.events import Kind
from rules.engine.library.calls import decides_a_result
from rules.engine.roller import Roller

_Play = TypeVar("_Play", bound=Callable[..., None])

_MAX_ENTRIES_SINCE = 500
_PLAYS: dict[str, Callable[..., None]] = {}


def replayable(name: str) -> Callable[[_Play], _Play]:
    """Register `function(game, roller, **arguments)`. Its arguments are stored, as JSON."""

    def register(function: _Play) -> _Play:
        _PLAYS[name] = function
        return function

    return register


def play(game: Game, name: str, given: Mapping[str, Any] | None = None, /, **args: Any) -> None:
    """`given` has any dice that were typed, by their keys."""
    _run(game, name, game.roller(dict(given or {})), args)


def _run(game: Game, name: str, roller: Roller, args: dict[str, Any]) -> None:
    _PLAYS[name](game, roller, **args)
    game.entry.replay = {"play": name, "args": args, "rolls": {**roller.given, **roller.rolled}}
    if any(event.key for event in game.events):
        game.entry.replay |= {"asked": roller.asked, "kept": roller.kept}


def change(game: Game, event_id: int, rolls: Mapping[str, Any]) -> None:
    """Run an event's play again, with some of that event's rolls overridden."""
    event = Event.objects.select_related("entry").get(entry__campaign=game.campaign, pk=event_id)
    entry, replay = event.entry, event.entry.replay
    if not (replay and event.key and entry.can_undo and _is_of_this_turn(game, entry)):
        raise Refusal("Only an event of the latest turn can be changed.")
    played = versions(entry)
    before, outcome, since = _rewind(game, played)
    _run(game, replay["play"], _roller(game, replay, event.key, rolls), replay["args"])
    _keep_the_difference(game, played, before | outcome, since)
    assert game.entry.replay is not None
    game.entry.replay["replaces"] = entry.pk
    game.label(f"the change to {game.entry.label}")
    game.tracker.watch(entry).standing = False
    _keep_revealed(game, entry)


def _is_of_this_turn(game: Game, entry: Entry) -> bool:
    return (entry.expedition_id, entry.turn) == (game.campaign.expedition_id, game.entry.turn)


def _roller(game: Game, replay: dict[str, Any], scope: str, rolls: Mapping[str, Any]) -> Roller:
    given = replay["rolls"] | {scope + purpose: roll for purpose, roll in rolls.items()}
    roller = game.roller(given)
    # Another row means another look at the table, and other rolls behind it.
    rows = [
        key for key in given if decides_a_result(key) and given[key] != replay["rolls"].get(key)
    ]
    for memory, stored in ((roller.asked, "asked"), (roller.kept, "kept")):
        for key, value in replay.get(stored, {}).items():
            if not (rows and key.startswith(scope) and not rolls.get("waived")):
                memory[key] = value
    return roller


def _rewind(
    game: Game, versions: list[Entry]
) -> tuple[dict[Cell, Any], dict[Cell, Any], set[Cell]]:
    """Put the watched rows as they were before the play.

    Returns what they held then, what the play made of them, and what others have written since.
    """
    entries = game.campaign.entries.filter(pk__gte=versions[0].pk).order_by("-id")
    found = list(entries.values_list("pk", "changes")[: _MAX_ENTRIES_SINCE + 1])
    if len(found) > _MAX_ENTRIES_SINCE:
        raise Refusal("Too much has happened since for that to be changed.")
    changes = [each for _, made in found for each in _of_the_game(made)]
    # The earliest entry comes last, and so has the last word.
    rows, before = load(game, changes), cells(changes, "before")
    for (model, pk, name), value in before.items():
        if row := rows.get((model, pk)):
            restore(row, name, value)
    own = [each for version in versions for each in _of_the_game(version.changes)]
    made = (rows.get((each["model"], each["id"])) for each in own if is_creation(each))
    game.made_before = [row for row in made if isinstance(row, State)]
    outcome = {cell: each["after"][cell[2]] for each in own for cell in written(each)}
    ours = {version.pk for version in versions}
    others = [each for pk, made in found if pk not in ours for each in _of_the_game(made)]
    return before, outcome, set(cells(others, "before"))


def _of_the_game(changes: list[Change] | None) -> list[Change]:
    return [each for each in changes or [] if each["model"] not in ("Entry", "Event")]


def _keep_the_difference(
    game: Game, versions: list[Entry], first: dict[Cell, Any], since: set[Cell]
) -> None:
    """`first` is what the play left in each cell before, where that is not what is stored."""
    differing, moved = set[Cell](), False
    for watched in game.tracker.everything():
        if watched.created:
            continue
        row, model = watched.row, type(watched.row).__name__
        for name, value in values_of(row).items():
            cell, stored = (model, row.pk, name), watched.loaded[name]
            if value == first.get(cell, stored):
                setattr(row, name, stored)
            else:
                moved |= stored != first.get(cell, stored)
                # A row that comes or goes takes along all that was done to it.
                names = watched.loaded if name == "archived" else [name]
                differing |= {(model, row.pk, each) for each in names}
        watched.pinned -= {name for name in watched.pinned if (model, row.pk, name) in since}
    # What a container's tear spills depends on what has been put in it since.
    torn = [pk for model, pk, name in differing if (model, name) == ("Item", "wear")]
    inside = Item.objects.filter(container__in=torn, archived=False).values_list("pk", flat=True)
    differing |= {("Item", pk, name) for pk in inside for name in ("container_id", "offset")}
    ours = [version.pk for version in versions]
    obstacles.refuse_if_any(versions[0], obstacles.touching(differing), but=ours)
    if moved:
        raise Refusal("That cannot be changed: what it would alter has been changed since.")
    try:
        game.validate()
    except Refusal as refusal:
        models = {model for model, _, _ in differing}
        obstacles.refuse_if_any(versions[0], obstacles.clashing(models), but=ours)
        raise Refusal(f"That cannot be changed. {refusal}") from refusal


def _keep_revealed(game: Game, entry: Entry) -> None:
    """A roll that players have seen stays in view. Any other new outcome is a new secret."""
    for old in entry.events.filter(revealed=True):
        game.depend_on(game.tracker.watch(old), "revealed")
        again = [each for each in game.events if each.key == old.key]
        for told in again:
            told.revealed |= told.text == old.text or told.kind == Kind.ROLL
        if not any(told.text == old.text for told in again):
            later = Event.objects.filter(entry__campaign=game.campaign, entry__gt=entry.pk)
            for repeated in later.filter(code="revealed", values__reveals=old.text):
                repeated = game.tracker.watch(repeated)
                repeated.public, repeated.routine = False, True
