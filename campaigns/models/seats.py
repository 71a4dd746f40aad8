from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign, new_token


class _Present(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        return super().get_queryset().filter(removed_at=None)


class Seat(models.Model):
    """A player's phone at this table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    character = models.OneToOneField(
        "Character", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # A character that this phone has asked the GM for.
    wants = models.ForeignKey("Character", models.SET_NULL, null=True, blank=True, related_name="+")
    # The character that it held when it was removed, to be given back with the seat.
    had = models.ForeignKey("Character", models.SET_NULL, null=True, blank=True, related_name="+")
    # What the GM has decided, shown on the phone until its player has read it.
    news = models.TextField(blank=True, default="")
    # Kept in the browser's session. An id could be given out again after a restore.
    token = models.CharField(max_length=32, default=new_token, unique=True, editable=False)
    joined_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True, blank=True)

    # A removed seat reaches nothing, so only `ever` finds it.
    objects = _Present()
    ever = models.Manager["Seat"]()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        character = self.character or self.had
        return f"{character}’s player" if character else "A watcher"
