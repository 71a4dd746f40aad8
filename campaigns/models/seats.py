from collections.abc import Collection

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign, new_token
from campaigns.models.characters import Character
from rules.engine.party import Role, Status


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
    # The character that it held before this one, or when it was removed, to be given back.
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

    @classmethod
    def follow_undo(cls, campaign: Campaign, remade: Collection[int]) -> None:
        """A phone whose new character is unmade goes back to its old one, until a redo."""
        seats = list(cls.objects.filter(campaign=campaign).select_related("character", "had"))
        held = {seat.character_id for seat in seats}
        for seat in (
            each for each in seats if each.character_id in remade or each.had_id in remade
        ):
            if seat.had_id not in held and _claim(seat.had) > _claim(seat.character) > 0:
                seat.character, seat.had = seat.had, seat.character
                seat.save()


def _claim(character: Character | None) -> int:
    """How fit a character is for a seat."""
    if character is None:
        return 0
    if character.archived or character.role != Role.HERO:
        return 1
    return 2 if character.status in (Status.DEAD, Status.RETIRED) else 3
