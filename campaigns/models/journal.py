from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from campaigns.models.campaign import Campaign
from rules.engine.events import Kind, Tone
from rules.fields import choices


class State(models.Model):
    """A row of game state. It is archived and never deleted, so that undo can bring it back."""

    # How many a campaign can have at once, if there is a limit.
    LIMIT: ClassVar[int] = 0

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    archived = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["id"]

    @classmethod
    def in_play(cls, campaign: Campaign) -> list[Self]:
        """The campaign's rows that are not archived."""
        return list(cls._default_manager.filter(campaign=campaign, archived=False))

    @classmethod
    def of(cls, campaign: Campaign) -> models.QuerySet[Self]:
        """The campaign's rows, archived or not."""
        return cls._default_manager.filter(campaign=campaign)

    @classmethod
    def find(cls, campaign: Campaign, pk: int) -> Self | None:
        return next(iter(cls.of(campaign).filter(pk=pk)), None)


class Entry(models.Model):
    """One thing that a person did, with all that it changed."""

    class Kind(models.TextChoices):
        EDIT = "edit"
        # Its events are the result shown at the table.
        PLAY = "play"
        UNDO = "undo"
        REDO = "redo"

    # The index below serves for the campaign too.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    expedition = models.ForeignKey(
        "Expedition", models.CASCADE, null=True, blank=True, db_index=False, related_name="+"
    )
    turn = models.PositiveIntegerField(default=0)
    at = models.DateTimeField(default=timezone.now)
    author = models.CharField(max_length=160)
    by_gm = models.BooleanField(default=True)
    kind = models.CharField(max_length=4, choices=Kind, default=Kind.EDIT)
    # Completes "Undo …". Only GMs see it.
    label = models.CharField(max_length=120)
    # False while it is undone. It is a journaled field itself, so redo is the undo of an undo.
    standing = models.BooleanField(default=True)
    # A list of {"model", "id", "before", "after"}. None where undo cannot go: before an import.
    changes = models.JSONField(null=True, blank=True)
    # For "Change": the play, its arguments and every roll that it made.
    replay = models.JSONField(null=True, blank=True)
    # The form's one-use key.
    key = models.UUIDField(null=True, blank=True)
    # The offer in the feed that it took up, which is then offered no more.
    follow_up = models.CharField(max_length=50, blank=True, default="")

    class Meta:
        verbose_name = "journal entry"
        verbose_name_plural = "journal entries"
        indexes = [
            models.Index(fields=["campaign", "id"]),
            models.Index(fields=["expedition", "kind", "id"]),
        ]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="key_used_once")]

    def __str__(self) -> str:
        return self.label

    @property
    def is_reversal(self) -> bool:
        return self.kind in (self.Kind.UNDO, self.Kind.REDO)

    @property
    def replaces(self) -> int | None:
        """For a Change: the id of the entry whose play it ran again."""
        return self.replay.get("replaces") if self.replay else None

    @property
    def can_undo(self) -> bool:
        return self.standing and self.changes is not None and self.kind != self.Kind.REDO


class History(models.Model):
    """A record of an entry's, which counts only while that entry stands."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="%(class)ss")

    class Meta:
        abstract = True
        ordering = ["id"]


class EventQuerySet(models.QuerySet["Event"]):
    def involving(self, **whom: Any) -> "EventQuerySet":
        """By `character` or by `item`."""
        others = Involvement.objects.filter(**whom).values("event")
        return self.filter(Q(**whom) | Q(pk__in=others))


class Event(History):
    """The engine's Event, stored."""

    REVEALABLE = (Kind.ENVIRONMENT, Kind.SPOOR, Kind.ENCOUNTER, Kind.TABLE, Kind.NOTE, Kind.ROLL)

    kind = models.CharField(max_length=12, choices=choices(Kind))
    text = models.TextField()
    detail = models.TextField(blank=True)
    tone = models.CharField(max_length=5, choices=choices(Tone), default="plain")
    public = models.BooleanField(default=False)
    cover = models.TextField(blank=True)
    revealed = models.BooleanField(default=False)
    character = models.ForeignKey("Character", models.CASCADE, null=True, blank=True)
    item = models.ForeignKey("Item", models.CASCADE, null=True, blank=True)
    key = models.CharField(max_length=80, blank=True)
    routine = models.BooleanField(default=False)
    # Blank on most events from version 1.0, which have only their sentence.
    code = models.CharField(max_length=40, blank=True, default="")
    values = models.JSONField(default=dict, blank=True)
    yours = models.TextField(blank=True, default="")
    aside = models.TextField(blank=True, default="")

    # The page that it reveals, or that was made of it.
    page = models.ForeignKey("Page", models.SET_NULL, null=True, blank=True, related_name="+")

    objects = EventQuerySet.as_manager()

    def __str__(self) -> str:
        return self.text

    @property
    def can_reveal(self) -> bool:
        return self.kind in self.REVEALABLE and not (self.public or self.revealed)

    @property
    def can_pin(self) -> bool:
        return self.kind == Kind.NOTE and self.code != "revealed" and self.page_id is None

    @property
    def is_secret(self) -> bool:
        return not (self.public or self.revealed or self.kind == Kind.UNDO)

    @property
    def shown(self) -> int | None:
        """The die that decided it, to be drawn beside it."""
        die = self.values.get("shown")
        return die if isinstance(die, int) else None


class Involvement(History):
    """A character or an item that an event involves, besides those that it is about."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="others")
    character = models.ForeignKey("Character", models.CASCADE, null=True, blank=True)
    item = models.ForeignKey("Item", models.CASCADE, null=True, blank=True)

    def __str__(self) -> str:
        return str(self.character or self.item)


class SessionEnd(History):
    """Sessions are numbered by these. Each holds the entries up to and including its own."""

    def __str__(self) -> str:
        return f"The end of a session, on {self.entry.at:%-d %B %Y}"

    @classmethod
    def entry_ids(cls, campaign: Campaign) -> list[int]:
        # From this small table outward, and not through the campaign's long journal.
        ours = Entry.objects.filter(pk=OuterRef("entry"), campaign=campaign, standing=True)
        return list(
            cls.objects.filter(Exists(ours)).order_by("entry_id").values_list("entry", flat=True)
        )
