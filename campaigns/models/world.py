"""Sites, their places and exits, and where the party is among them.

What the GM wrote and what play did are separate fields, so that a key can be revised or restocked.
"""

from typing import ClassVar, Self

from django.core.validators import RegexValidator
from django.db import models

from campaigns.models.campaign import Campaign, Step, picture_name
from campaigns.models.journal import State
from campaigns.models.pages import Linking
from rules.fields import between
from rules.importers.world import draft, playable
from rules.importers.world.headings import KEY
from rules.models import Environment

_PACES = [(Step.TURN.value, "Dungeon turns"), (Step.WATCH.value, "Watches")]
_ON_THE_MAP = between(-draft.MAX_COORDINATE, draft.MAX_COORDINATE)


def _lines(name: str, example: str) -> "models.TextField[str, str]":
    help_text = f"A line each, such as: {example}"
    return models.TextField(name, max_length=draft.MAX_OFFERS, blank=True, help_text=help_text)


class Site(State, Linking):
    LIMIT = 200

    name = models.CharField(max_length=draft.MAX_NAME)
    step = models.CharField("it is crossed in", max_length=5, choices=_PACES, default="turn")
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, blank=True)
    notes = models.TextField(
        max_length=draft.MAX_NOTES, blank=True, help_text="Only GMs see these."
    )
    # The GM's map, in place of the drawn one.
    picture = picture_name()

    def __str__(self) -> str:
        return self.name

    @property
    def words(self) -> str:
        return self.notes


class Place(State, Linking):
    LIMIT = draft.MAX_PLACES
    # A change of these alone leaves the map as it is.
    PLAYED: ClassVar = {"visited", "used", "survivors"}

    site = models.ForeignKey(Site, models.CASCADE)
    key = models.CharField(
        max_length=draft.MAX_KEY,
        validators=[RegexValidator(rf"^(?:{KEY}|[A-Z])\Z", "Write it like 7, 12a or B2.")],
    )
    name = models.CharField(max_length=draft.MAX_NAME, help_text="Players see it on arrival.")
    players_words = models.TextField("what players read", max_length=draft.MAX_WORDS, blank=True)
    gm_words = models.TextField("what only GMs read", max_length=draft.MAX_WORDS, blank=True)
    creatures = _lines("creatures", "3 rats (2 HP, STR 6, bite (d4))")
    traps = _lines("traps", "a scythe, d8, DEX to avoid")
    loot = _lines("loot", "Silver bell (40 gp), 3d6 gp")
    safe = models.BooleanField("the party is in safety here", default=False)
    # With none, it is the site's.
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, blank=True)
    x = models.IntegerField(default=0, validators=_ON_THE_MAP)
    y = models.IntegerField(default=0, validators=_ON_THE_MAP)
    # For a room that is drawn to scale: its width, its depth, and 1 if it is round.
    shape = models.JSONField(default=list, blank=True)
    # Where it is on the site's picture, in thousandths across and down.
    pin = models.JSONField(default=list, blank=True)

    visited = models.BooleanField("the party has been here", default=False)
    # The lines of creatures, traps and loot that have been played, each after its kind and a colon.
    used = models.JSONField(default=list, blank=True)
    # Its creatures that outlived an encounter: see `actions.fights.survivors`.
    survivors = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"{self.key} · {self.name}"

    @property
    def words(self) -> str:
        return f"{self.players_words}\n\n{self.gm_words}"

    def offers(self, site_notes: str | None = None) -> list[tuple[str, str]]:
        """The kind and the line of each thing in its key that has not been played."""
        bestiary = self.site.notes if site_notes is None else site_notes
        lines = {
            "creatures": playable.creature_lines(self.creatures, self.gm_words, bestiary),
            "traps": self.traps.splitlines(),
            "loot": self.loot.splitlines(),
        }
        every = dict.fromkeys((kind, line.strip()) for kind in lines for line in lines[kind])
        return [(kind, line) for kind, line in every if line and f"{kind}:{line}" not in self.used]

    @property
    def in_a_sentence(self) -> str:
        """A generated room is called only by its shape: "a small room"."""
        return f"a {self.name.lower()}" if self.name in draft.SHAPES else self.name

    @classmethod
    def of(cls, campaign: Campaign) -> models.QuerySet[Self]:
        """With their sites, which nearly every use of them needs."""
        return super().of(campaign).select_related("site")


class Exit(State):
    LIMIT = draft.MAX_EXITS

    origin = models.ForeignKey(Place, models.CASCADE, related_name="+")
    # With none, it leaves the site for nowhere that is mapped.
    target = models.ForeignKey(Place, models.CASCADE, null=True, blank=True, related_name="+")
    label = models.CharField(max_length=draft.MAX_LABEL, blank=True)
    back_label = models.CharField(max_length=draft.MAX_LABEL, blank=True)
    steps = models.PositiveSmallIntegerField(
        "length", default=1, validators=between(1, draft.MAX_STEPS)
    )
    step = models.CharField(
        "counted in", max_length=5, choices=[("", "The site’s own step"), *_PACES], blank=True
    )
    one_way = models.BooleanField("one-way", default=False)
    shut = models.BooleanField("shut, until you open it", default=False)
    secret = models.BooleanField("secret, until it is found", default=False)
    # The corners of its corridor on the map.
    path = models.JSONField(default=list, blank=True)
    # It came from a pasted key, so a revised key that lacks it removes it.
    keyed = models.BooleanField(default=False)

    found = models.BooleanField("it has been found", default=False)
    opened = models.BooleanField("it has been opened", default=False)

    def __str__(self) -> str:
        return self.label or self.back_label or "way on"

    def label_at(self, place_id: int) -> str:
        return (self.label if place_id == self.origin_id else self.back_label) or "way on"

    def other_end(self, place_id: int) -> int | None:
        return self.target_id if place_id == self.origin_id else self.origin_id


class Group(State):
    """The party in a site, or one part of it while it is split."""

    LIMIT = 12

    is_main = models.BooleanField(default=False)
    # Where it is, or on the way the place that it left.
    place = models.ForeignKey(Place, models.CASCADE, related_name="+")
    # That place's, kept here so that a turn need not look it up.
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, blank=True)
    # The exit that it has been given or is on, and how far along it is, in seconds.
    exit = models.ForeignKey(Exit, models.SET_NULL, null=True, blank=True, related_name="+")
    progress = models.PositiveIntegerField(default=0)
    returning = models.BooleanField(default=False)

    class Meta(State.Meta):
        verbose_name = "group of the party"
        verbose_name_plural = "groups of the party"

    def __str__(self) -> str:
        return "The main group" if self.is_main else "A group apart"

    @property
    def tag(self) -> int | None:
        """What its characters, things and foes hold as their group. The main one's hold none."""
        return None if self.is_main else self.pk

    @property
    def at(self) -> int | None:
        """The id of its place, unless it is on the way."""
        return None if self.progress else self.place_id
