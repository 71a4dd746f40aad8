from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import new_token


def in_a_week() -> datetime:
    return timezone.now() + timedelta(days=7)


class Invitation(models.Model):
    """A link that makes one GM account."""

    token = models.CharField(max_length=32, default=new_token, unique=True, editable=False)
    expires_at = models.DateTimeField(default=in_a_week)

    def __str__(self) -> str:
        return f"An invitation, good until {self.expires_at:%-d %B}"
