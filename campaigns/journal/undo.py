"""Undo reverses one whole entry or nothing, and is an entry itself."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, Model

from campaigns.journal import obstacles
from campaigns.journal.changes import Cell, Change, cells, written
from campaigns.journal.game import Game
from campaigns.models import Campaign, Entry
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say


def _latest(campaign: Campaign, *kinds: str) -> Entry | None:
    standing = campaign.entries.filter(by_gm=True, standing=True, kind__in=kinds)
    entry = standing.defer("replay").order_by("id").last()
    return entry if entry and entry.can_undo else None


def next_steps(campaign: Campaign) -> tuple[Entry | None, Entry | None]:
    """What Undo and Redo would reverse.

    Undo takes the latest GM entry that still stands. Redo takes the latest undo that still stands,
    unless a GM has done something new since.
    """
    latest = _latest(campaign, Entry.Kind.EDIT, Entry.Kind.PLAY, Entry.Kind.UNDO)
    if latest and latest.kind == Entry.Kind.UNDO:
        return _latest(campaign, Entry.Kind.EDIT, Entry.Kind.PLAY), latest
    return latest, None


def undo(game: Game, entry_id: int) -> None:
    """Undo an entry. If that entry is an undo, this is a redo."""
    _undo(game, game.campaign.entries.get(pk=entry_id))


def _undo(game: Game, entry: Entry, but: Collection[int] = ()) -> None:
    redoing = entry.kind == Entry.Kind.UNDO
    for reveal in _reveals_of(entry):
        revert(game, reveal)
    revert(game, entry, but)
    game.entry.kind = Entry.Kind.REDO if redoing else Entry.Kind.UNDO
    game.label(entry.label)
    wording = "Redid {label}." if redoing else "Undid {label}."
    game.log(say(Kind.UNDO, game.entry.kind, wording, public=False, label=entry.label))


def undo_whole(game: Game, entry_id: int) -> None:
    """Undo a play together with every Change of it. Any other entry is undone as by `undo`."""
    played = versions(game.campaign.entries.get(pk=entry_id))
    for change in reversed(played[1:]):
        revert(game, game.tracker.watch(change), but=[each.pk for each in played])
    _undo(game, game.tracker.watch(played[0]), but=[each.pk for each in played])


def _reveals_of(entry: Entry) -> list[Entry]:
    """They go with it, or the players would go on reading what no longer happened."""
    if entry.replaces or not (shown := set(entry.events.filter(revealed=True).values_list("pk"))):
        return []
    later = Entry.objects.filter(campaign=entry.campaign_id, pk__gt=entry.pk, standing=True)
    return [
        each
        for each in later.filter(kind=Entry.Kind.EDIT)
        if any(("Event", pk, "revealed") in cells(each.changes or [], "before") for (pk,) in shown)
    ]


def revert(game: Game, entry: Entry, but: Collection[int] = ()) -> None:
    """Put back what the entry changed. The entries of `but` are going too, so they do not block."""
    if not entry.standing:
        raise Refusal(f"That has been undone already: {entry.label}.")
    if not entry.can_undo or entry.changes is None:
        raise Refusal(f"That cannot be undone: {entry.label}.")
    rows, after = load(game, entry.changes), cells(entry.changes, "after")
    if any(cell[:2] not in rows for cell in after):
        raise Refusal("That cannot be undone: something that it changed has been deleted.")
    moved = {cell for cell, value in after.items() if getattr(rows[cell[:2]], cell[2]) != value}
    _refuse_if_in_the_way(entry, entry.changes, rows, moved, but)
    for change in entry.changes:
        row = rows[change["model"], change["id"]]
        for name, value in change["before"].items():
            restore(row, name, value)
        game.depend_on(row, *change["after"].keys() - {"id"})
    game.tracker.watch(entry).standing = False
    try:
        game.validate()
    except Refusal as refusal:
        models = {change["model"] for change in entry.changes if change["before"]}
        obstacles.refuse_if_any(entry, obstacles.clashing(models))
        raise Refusal(f"That cannot be undone. {refusal}") from refusal


def _refuse_if_in_the_way(
    entry: Entry,
    changes: list[Change],
    rows: dict[tuple[str, int], Model],
    moved: set[Cell],
    but: Collection[int],
) -> None:
    """A field that has come back to the same value was still changed, so entries are asked too."""
    # A redo puts an entry back in its old place, so all that follows that place counts.
    redone = [row for row in rows.values() if isinstance(row, Entry) and not row.standing]
    since = max(redone, key=lambda each: each.pk) if entry.is_reversal and redone else entry
    wrote = {cell for change in changes for cell in written(change) if cell[0] != "Entry"}
    obstacles.refuse_if_any(since, obstacles.touching(wrote, moved), but)
    obstacles.refuse_if_told_of(entry, changes, but)
    if moved and entry.is_reversal:
        raise Refusal(f"Redo would not fit what has happened since: {entry.label}.")
    if moved:
        raise Refusal("That cannot be undone: it has been changed since.")


def load(game: Game, changes: Iterable[Change]) -> dict[tuple[str, int], Model]:
    """The rows that the changes name, archived ones too."""
    ids = defaultdict(set)
    for change in changes:
        ids[change["model"]].add(change["id"])
    return {
        (name, row.pk): game.tracker.watch(row)
        for name in ids
        for row in apps.get_model("campaigns", name)._default_manager.filter(pk__in=ids[name])
    }


def restore(row: Model, name: str, value: Any) -> None:
    field = row._meta.get_field(name)
    # What a row points at in the library may have been deleted since.
    if isinstance(field, ForeignKey) and value is not None:
        target = field.remote_field.model
        if target._meta.app_label == "rules" and not target._base_manager.filter(pk=value).exists():
            raise Refusal(f"That cannot be undone: its {field.verbose_name} has been deleted.")
    setattr(row, name, value)


def versions(entry: Entry) -> list[Entry]:
    """The play as it first fell, and each change of it."""
    found = [entry]
    while found[0].replaces:
        found.insert(0, Entry.objects.get(pk=found[0].replaces))
    return found
