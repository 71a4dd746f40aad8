import secrets
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.engine import procedures
from rules.engine.clock import MORNING, is_night
from rules.engine.crew.cycle import CrewRules
from rules.engine.crew.score import PRESETS
from rules.engine.house_rules import HouseRules, pool_rules
from rules.engine.party import MAX_VALUE
from rules.engine.party.friction import Friction
from rules.engine.world.writing import PICTURE
from rules.fields import between
from rules.models import CrewRuleset, Ruleset, Table

# The length of a save's or an Action's name.
MAX_TERM = 20
# With more entries than this, work on its whole history could hold up other tables.
_LONG_JOURNAL = 1000
RESTORABLE_FOR = timedelta(days=30)


class Step(models.TextChoices):
    ROUND = "round", "Combat round"
    TURN = "turn", "Dungeon turn"
    WATCH = "watch", "Watch"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def default_saves() -> list[str]:
    return ["STR", "DEX", "WIL"]


def default_actions() -> list[str]:
    return PRESETS["Icarus Burning"].split()


def picture_name(*, blank: bool = True) -> "models.CharField[str, str]":
    shape = RegexValidator(rf"^{PICTURE.pattern}\Z", "That is not the name of a picture.")
    return models.CharField(max_length=25, blank=blank, default="", validators=[shape])


def _table(name: str) -> "models.ForeignKey[Table | None, Table | None]":
    return models.ForeignKey(
        Table, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=name
    )


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def in_play(self) -> "CampaignQuerySet":
        """With what every turn reads. Each further join would cost PostgreSQL a query's time."""
        return self.select_related("ruleset", "expedition__environment")


_Manager = models.Manager.from_queryset(CampaignQuerySet)


class _Shown(_Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(hidden_at=None)


class _Hidden(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().exclude(hidden_at=None)

    def restorable(self) -> models.QuerySet["Campaign"]:
        return self.filter(deleted_at__gt=timezone.now() - RESTORABLE_FOR)


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # The owner and any co-GMs.
    gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="campaigns")
    archived = models.BooleanField(default=False)

    # A campaign uses the parts of the game that it has rules for.
    ruleset = models.ForeignKey(
        Ruleset, models.PROTECT, null=True, blank=True, verbose_name="expedition rules"
    )
    crew_ruleset = models.ForeignKey(
        CrewRuleset, models.PROTECT, null=True, blank=True, verbose_name="crew rules"
    )
    house_rules: "models.JSONField[Any, dict[str, Any]]" = models.JSONField(
        default=dict, blank=True
    )
    save_names = models.JSONField("saves", default=default_saves)
    action_names = models.JSONField("Actions", default=default_actions)
    # With none, the stock table is rolled: see `played_tables`.
    reaction_table = _table("Reaction")
    names_table = _table("Character names")
    weapons_table = _table("Starting weapons")
    saves_table = _table("Starting saves")
    guard_table = _table("Starting Guard")
    round_seconds = models.PositiveSmallIntegerField(
        "seconds in a combat round", default=10, validators=between(1, 999)
    )
    turn_minutes = models.PositiveSmallIntegerField(
        "minutes in a dungeon turn", default=10, validators=between(1, 999)
    )
    watch_hours = models.PositiveSmallIntegerField(
        "hours in a watch", default=4, validators=between(1, 999)
    )
    # The moment at which the expedition under way began, or between expeditions now.
    clock = models.BigIntegerField(default=MORNING)
    dusk = models.PositiveSmallIntegerField("night falls at", default=18, validators=between(0, 23))
    dawn = models.PositiveSmallIntegerField("night ends at", default=6, validators=between(0, 23))
    days_in_town = models.PositiveIntegerField(default=0)

    purse = models.PositiveIntegerField(default=0, validators=between(0, MAX_VALUE))
    owed = models.PositiveIntegerField(default=0, validators=between(0, MAX_VALUE))
    upkeep = models.PositiveSmallIntegerField(
        "upkeep a day, for each", default=1, validators=between(0, 9999)
    )

    tracks_gear = models.BooleanField(
        "Keep Guard and gear without an expedition",
        default=False,
        help_text="For a crew that wants full character sheets.",
    )
    types_dice = models.BooleanField(
        "I roll my own dice",
        default=False,
        help_text="Each roll then has a field for your dice. Left empty, it is rolled for you.",
    )
    sheets_locked = models.BooleanField(
        "Sheets are read-only", default=False, help_text="Players can look, but change nothing."
    )
    players_attack = models.BooleanField(
        "Players attack from their phones",
        default=True,
        help_text="Otherwise the GM rolls for all.",
    )
    free_seating = models.BooleanField(
        "Players change character without asking",
        default=False,
        help_text="They can then read and edit any sheet that no phone holds.",
    )
    odds_hidden = models.BooleanField(
        "Hide the odds from players", default=False, help_text="They still see the pool."
    )

    on_display = picture_name()

    # The expedition under way and the crew in play. Earlier ones stay in their tables.
    expedition = models.OneToOneField(
        "Expedition", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    crew = models.OneToOneField("Crew", models.SET_NULL, null=True, blank=True, related_name="+")

    invite_token = models.CharField(max_length=32, default=new_token, unique=True, editable=False)
    display_token = models.CharField(max_length=32, default=new_token, unique=True, editable=False)

    # Rises with every change. Updating it is how a writer takes the campaign's lock.
    revision = models.PositiveIntegerField(default=0, editable=False)
    # The revision of the last entry by a GM, which a play form must have seen.
    gm_revision = models.PositiveIntegerField(default=0, editable=False)
    # The revision at which someone last lost access. Streams from before it must reconnect.
    access_revision = models.PositiveIntegerField(default=0, editable=False)
    changed_at = models.DateTimeField(default=timezone.now, editable=False)
    party_changed_at = models.DateTimeField(default=timezone.now, editable=False)
    world_changed_at = models.DateTimeField(default=timezone.now, editable=False)
    # Set while it is half imported or deleted, when nobody may reach it.
    hidden_at = models.DateTimeField(null=True, editable=False)
    # Set while a deleted campaign can still be restored.
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = _Shown()
    hidden = _Hidden()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("gm:home", args=[self.pk])

    def clean(self) -> None:
        if not (self.has_expedition or self.has_crew):
            raise ValidationError("A campaign needs an expedition, a crew, or both.")

    @property
    def has_expedition(self) -> bool:
        return self.ruleset_id is not None

    @property
    def has_crew(self) -> bool:
        return self.crew_ruleset_id is not None

    @property
    def is_afield(self) -> bool:
        return self.has_expedition and self.expedition_id is not None

    @property
    def has_gear(self) -> bool:
        return self.has_expedition or self.tracks_gear

    @property
    def restorable_until(self) -> datetime | None:
        return self.deleted_at and self.deleted_at + RESTORABLE_FOR

    @property
    def is_long(self) -> bool:
        is_large = self.pictures.exists() or self.pages.all()[_LONG_JOURNAL:].exists()
        return is_large or self.entries.all()[_LONG_JOURNAL:].exists()

    @property
    def rules(self) -> HouseRules:
        return self.ruleset.value(self.house_rules) if self.ruleset else HouseRules()

    def friction(self, rules: HouseRules | None = None) -> Friction | None:
        """What base friction is made of now. None under rules that have none."""
        rules, now = rules or self.rules, self.expedition
        if not (self.has_expedition and procedures.of(rules).has_base):
            return None
        here = now.environment.name if now and rules.pool and now.environment else ""
        return Friction.of(pool_rules(rules), now.switches if now else (), here)

    @property
    def crew_rules(self) -> CrewRules:
        return self.crew_ruleset.value(self.house_rules) if self.crew_ruleset else CrewRules()

    @property
    def now(self) -> int:
        """The day and hour, as a moment."""
        return max(0, self.clock + (self.expedition.seconds if self.expedition else 0))

    def seconds(self, step: str) -> int:
        lengths = (self.round_seconds, self.turn_minutes * 60, self.watch_hours * 3600)
        return lengths[Step.values.index(step)]

    @property
    def in_site(self) -> bool:
        return bool(self.has_expedition and self.expedition and self.expedition.in_site)

    @property
    def is_night(self) -> bool:
        return is_night(self.now, self.dusk, self.dawn)
