"""Deleting the rows of a campaign that is already hidden."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.bulk.batches import paced
from campaigns.models import Campaign, Entry
from campaigns.models.campaign import RESTORABLE_FOR

_ENTRIES_AT_ONCE = 200
# Far longer than any import or deletion that is still under way.
_ABANDONED = timedelta(hours=1)


def purge(**which: Any) -> None:
    for campaign in Campaign.hidden.filter(**which):
        entries = Entry.objects.filter(campaign=campaign).order_by("id")
        for batch in paced(list(entries.values_list("id", flat=True)), _ENTRIES_AT_ONCE):
            Entry.objects.filter(pk__in=batch).delete()
        campaign.delete()


def purge_abandoned() -> None:
    """What can no longer be restored, and what a stopped server left half imported or purged."""
    purge(deleted_at=None, hidden_at__lt=timezone.now() - _ABANDONED)
    purge(deleted_at__lte=timezone.now() - RESTORABLE_FOR)
