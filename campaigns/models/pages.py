"""Pages of notes, and the pictures that they show."""

from django.core.validators import RegexValidator
from django.db import models

from campaigns.models.campaign import Campaign, picture_name
from campaigns.models.characters import Character
from campaigns.models.journal import State
from rules.engine.world import writing


class Linking(models.Model):
    """A row whose words can hold links."""

    # By the key of each name that is linked to: such as "page:12", or "" while it names nothing.
    links = models.JSONField(default=dict, blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def words(self) -> str:
        raise NotImplementedError


class Page(State, Linking):
    class Audience(models.TextChoices):
        GMS = "gms", "GMs"
        CHOSEN = "chosen", "Chosen players"
        EVERYONE = "everyone", "Everyone"

    class Tie(models.TextChoices):
        CONTACT = "contact"
        ENEMY = "enemy"
        RIVAL = "rival"

    LIMIT = writing.MAX_PAGES

    name = models.CharField(
        "title",
        max_length=writing.MAX_TITLE,
        validators=[
            RegexValidator(r"[\[\]|]", "A title cannot hold [, ] or |.", inverse_match=True)
        ],
    )
    text = models.TextField(max_length=writing.MAX_TEXT, blank=True)
    tags = models.CharField(max_length=writing.MAX_TAGS, blank=True)
    pinned = models.BooleanField("pin it, to be read as each session starts", default=False)
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.GMS)
    # The ids of the characters whose players were chosen.
    readers = models.JSONField(default=list, blank=True)
    # A page that a player wrote can be edited by every player who reads it.
    author = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    # What this person is to one of the crew.
    tie = models.CharField("to the crew, a", max_length=7, choices=Tie, blank=True, default="")
    tied_to = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name="of"
    )
    # A person as they were last met: see `actions.fights.survivors`.
    wounds = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def words(self) -> str:
        return self.text

    @property
    def is_dead(self) -> bool:
        return bool(self.wounds.get("dead"))

    def is_open_to(self, character_id: int | None) -> bool:
        if self.audience == self.Audience.CHOSEN:
            return character_id in self.readers
        return self.audience == self.Audience.EVERYONE


class Picture(models.Model):
    """It never changes, so it is no journaled row. What shows it holds its name, and is one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    name = picture_name(blank=False)
    large = models.BinaryField()
    small = models.BinaryField()

    def __str__(self) -> str:
        return self.name
