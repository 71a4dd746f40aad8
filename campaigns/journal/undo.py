"""Undo reverses one whole entry or nothing, and is an entry itself."""

from collections.abc import Callable
from typing import Any, Literal

from django.apps import apps
from django.db.models import ForeignKey, Model

from campaigns.journal.changes import Change
from campaigns.journal.game import Game
from campaigns.models import Campaign, Entry
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind

Test = Callable[[Change], bool]

# The fields that `Game.validate` looks at.
VALIDATED = {
    *("archived", "character_id", "container_id", "offset", "size", "capacity", "slots", "kind"),
    *("ruleset_id", "crew_ruleset_id"),
}
# Where the game stands. What was done there has to be undone before the step that led there.
STAGES = {"phase", "cycle", "crew_id", "expedition_id"}


class InTheWay(Refusal):
    def __init__(self, later: Entry) -> None:
        super().__init__(
            f"A later change is in the way: {later.label}, by {later.author}. Undo that first."
        )
        self.later = later


def _latest(campaign: Campaign, *kinds: str) -> Entry | None:
    standing = campaign.entries.filter(by_gm=True, standing=True, kind__in=kinds)
    entry = standing.defer("replay").order_by("-id").first()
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
    entry = game.campaign.entries.get(pk=entry_id)
    revert(game, entry)
    redoing = entry.kind == Entry.Kind.UNDO
    game.entry.kind = Entry.Kind.REDO if redoing else Entry.Kind.UNDO
    game.label(entry.label)
    game.tell(Event(Kind.UNDO, f"{'Redid' if redoing else 'Undid'} {entry.label}."))


def revert(game: Game, entry: Entry) -> None:
    """Put back what the entry changed, as part of the entry being written."""
    if not entry.standing:
        raise Refusal(f"That has been taken back already: {entry.label}.")
    if not entry.can_undo or entry.changes is None:
        raise Refusal(f"That cannot be undone: {entry.label}.")
    rows = _load(game, entry.changes)
    for change in entry.changes:
        row = rows.get((change["model"], change["id"]))
        if row is None:
            raise Refusal("That cannot be undone: something that it changed has been deleted.")
        moved = {name for name, value in change["after"].items() if getattr(row, name) != value}
        if moved:
            _refuse_if_in_the_way(entry, _naming(change, moved, "before"))
            raise Refusal("That cannot be undone: it has been changed since.")
        if stage := STAGES.intersection(change["before"]):
            _refuse_if_in_the_way(entry, _naming(change, stage, "after"))
        for name, value in change["before"].items():
            _restore(row, name, value)
        game.depend_on(row, *change["after"])
    game.tracker.watch(entry).standing = False
    try:
        game.validate()
    except Refusal as refusal:
        _refuse_if_in_the_way(entry, _could_clash(entry.changes))
        raise Refusal(f"That cannot be undone. {refusal}") from refusal


def _load(game: Game, changes: list[Change]) -> dict[tuple[str, int], Model]:
    rows = {}
    for name in {change["model"] for change in changes}:
        ids = [change["id"] for change in changes if change["model"] == name]
        for row in apps.get_model("campaigns", name)._default_manager.filter(pk__in=ids):
            rows[name, row.pk] = game.tracker.watch(row)
    return rows


def _restore(row: Model, name: str, value: Any) -> None:
    field = row._meta.get_field(name)
    # What a row points at in the library may have been deleted since.
    if isinstance(field, ForeignKey) and value is not None:
        target = field.remote_field.model
        if target._meta.app_label == "rules" and not target._base_manager.filter(pk=value).exists():
            raise Refusal(f"That cannot be undone: its {field.verbose_name} has been deleted.")
    setattr(row, name, value)


def _naming(change: Change, fields: set[str], side: Literal["before", "after"]) -> Test:
    """Matches a change of the same row that changed one of the fields, or depends on one."""

    def test(other: Change) -> bool:
        same_row = (other["model"], other["id"]) == (change["model"], change["id"])
        return same_row and not fields.isdisjoint(other[side])

    return test


def _could_clash(changes: list[Change]) -> Test:
    models = {change["model"] for change in changes if change["before"]}
    if models & (party := {"Character", "Item"}):
        models |= party
    return lambda other: other["model"] in models and not VALIDATED.isdisjoint(other["before"])


def _refuse_if_in_the_way(entry: Entry, blocks: Test) -> None:
    later = Entry.objects.filter(
        campaign=entry.campaign_id,
        pk__gt=entry.pk,
        standing=True,
        kind__in=(Entry.Kind.EDIT, Entry.Kind.PLAY),
    )
    for other in later.order_by("-id").iterator(chunk_size=100):
        if any(map(blocks, other.changes or [])):
            raise InTheWay(other)
