from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign, new_token


class Seat(models.Model):
    """A player's phone at this table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    character = models.OneToOneField(
        "Character", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # A character that another phone holds, which the GM can give to this one.
    wants = models.ForeignKey("Character", models.SET_NULL, null=True, blank=True, related_name="+")
    # Kept in the browser's session. An id could be given out again after a restore.
    token = models.CharField(max_length=32, default=new_token, unique=True, editable=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.character}’s player" if self.character else "A watcher"
