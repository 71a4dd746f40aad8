from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from campaigns import live
from campaigns.journal.changes import cells
from campaigns.journal.game import Game
from campaigns.models import Campaign, Entry, Pin, Place, Seat
from rules.engine.errors import Refusal

NEXT_REVISION = F("revision") + 1
_WORLD = ("Site", "Place", "Exit", "Page")
_REPEATED = "That was already done, so it was not done again."


class Repeat(Refusal):
    """A form that was sent before."""


class Stale(Refusal):
    """A form whose preview was drawn before the latest change."""


@dataclass(frozen=True)
class Author:
    name: str
    is_gm: bool = True


@contextmanager
def locked(campaign: Campaign, *, revoking: bool = False, **also: Any) -> Iterator[None]:
    """A transaction that holds the campaign's lock, and then tells the open pages.

    On its own it is for what is not game state, such as seats. `revoking` says that someone loses
    access, so that open streams are authorized again.
    """
    if revoking:
        also["access_revision"] = NEXT_REVISION
    with transaction.atomic():
        _lock(campaign, **also)
        yield


def _lock(campaign: Campaign, **also: Any) -> None:
    """This comes first in a transaction, and is the lock on both databases.

    Under `atomic` alone, PostgreSQL lets two writers read the same state, and one's change is lost.
    """
    row = Campaign.objects.filter(pk=campaign.pk)
    if not row.update(**{"revision": NEXT_REVISION, "changed_at": timezone.now()} | also):
        raise Refusal("This campaign has been deleted.")
    transaction.on_commit(live.watcher.wake)


def _lock_as_read(campaign: Campaign, author: Author) -> bool:
    """The same, if nobody has changed it. A GM's revision is stored now, to save a query later."""
    revision, now = campaign.revision + 1, timezone.now()
    by_gm = {"gm_revision": revision} if author.is_gm else {}
    values = {"revision": revision, "changed_at": now, **by_gm}
    if not Campaign.objects.filter(pk=campaign.pk, revision=campaign.revision).update(**values):
        return False
    campaign.revision, campaign.changed_at = revision, now
    transaction.on_commit(
        lambda: live.watcher.tell(campaign.pk, revision, campaign.access_revision)
    )
    return True


def all_changed() -> dict[str, Any]:
    """The campaign's fields to set so that nothing cached of it is used again."""
    return dict.fromkeys(("party_changed_at", "world_changed_at"), timezone.now())


def redraw_all() -> None:
    """Something that every campaign's pages may show has changed."""
    with transaction.atomic():
        # Locked in the order of ids, as by anything else that locks several.
        ordered = Campaign.objects.order_by("pk").select_for_update(no_key=True)
        every = Campaign.objects.filter(pk__in=ordered.values("pk"))
        every.update(revision=NEXT_REVISION, **all_changed())
    transaction.on_commit(live.watcher.wake)


@contextmanager
def write(
    campaign: Campaign,
    author: Author,
    *,
    key: UUID | None = None,
    seen: int | None = None,
    shown: int | None = None,
    follow_up: str = "",
    just_read: bool = False,
) -> Iterator[Game]:
    """Make one journal entry, or on any exception nothing at all.

    `key` is a form's one-use key. `seen` is the last GM revision that a play form was drawn at, and
    `shown` the revision whose figures a preview showed. A campaign that was `just_read`, and that
    the caller gives up, is not read again unless someone has changed it since.
    """
    with transaction.atomic():
        if not (as_read := just_read and _lock_as_read(campaign, author)):
            _lock(campaign)
            campaign = Campaign.objects.in_play().get(pk=campaign.pk)
        if campaign.archived:
            raise Refusal("This campaign is archived. Its GM can bring it back in Settings.")
        # A GM's form that has seen the last GM's entry has hardly made one, so it need not ask.
        is_new = author.is_gm and seen == campaign.gm_revision
        if key and not is_new and campaign.entries.filter(key=key).exists():
            raise Repeat(_REPEATED)
        if seen is not None and seen != campaign.gm_revision:
            raise Refusal("The game had moved on since that was shown, so nothing was done.")

        if shown is not None and shown != campaign.revision - 1:
            raise Stale("Something changed as you confirmed, so nothing was done. Look again.")
        expedition = campaign.expedition
        entry = Entry(campaign=campaign, author=author.name, by_gm=author.is_gm, key=key)
        entry.expedition, entry.turn = expedition, expedition.turn if expedition else 0
        entry.follow_up = follow_up
        game = Game(campaign, entry)
        yield game

        if not _save(game):
            transaction.set_rollback(True)
            return
        if game.entry.is_reversal and (remade := _remade_characters(game.entry)):
            Seat.follow_undo(campaign, remade)
        if author.is_gm:
            campaign.gm_revision = campaign.revision
        # The pinned tables are kept for as long as the party is.
        if party_changed := game.party_changed or game.tracker.touched(Pin):
            campaign.party_changed_at = campaign.changed_at
        if world_changed := _changes_the_world(game.entry):
            campaign.world_changed_at = campaign.changed_at
        if party_changed or world_changed or (author.is_gm and not as_read):
            campaign.save(update_fields=["gm_revision", "party_changed_at", "world_changed_at"])


def _changes_the_world(entry: Entry) -> bool:
    written = (each for each in entry.changes or [] if each["model"] in _WORLD)
    return any(each["before"].keys() - Place.PLAYED for each in written)


def _remade_characters(entry: Entry) -> set[int]:
    changed = cells(entry.changes or [], "before")
    return {
        pk for model, pk, name in changed if model == "Character" and name in ("role", "archived")
    }


def _save(game: Game) -> bool:
    try:
        return game.save()
    except IntegrityError as error:
        # PostgreSQL names the constraint, and SQLite its columns.
        if "key_used_once" in str(error) or "campaigns_entry.key" in str(error):
            raise Repeat(_REPEATED) from error
        raise
