"""Caches one value for each campaign, until the campaign changes.

Every phone asks in the same instant, so the first request builds the value and the others wait.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from campaigns.models import Campaign

Built = TypeVar("Built")
Builder = Callable[[Campaign], Built]

CAMPAIGNS_CACHED = 16


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    version: object = None
    value: Any = None


def cached_by(version: Builder[object]) -> Callable[[Builder[Built]], Builder[Built]]:
    """Cache each campaign's latest result for as long as its `version` stays the same."""

    def decorate(build: Builder[Built]) -> Builder[Built]:
        slots = lru_cache(CAMPAIGNS_CACHED)(lambda campaign_id: _Slot())

        @wraps(build)
        def cached(campaign: Campaign) -> Built:
            slot, now = slots(campaign.pk), version(campaign)
            with slot.lock:
                if slot.version != now:
                    slot.value, slot.version = build(campaign), now
                return cast(Built, slot.value)

        return cached

    return decorate


def revision(campaign: Campaign) -> object:
    # The time too, because after a restore a revision's number can come round again.
    return campaign.revision, campaign.changed_at
