"""The journal by session."""

from bisect import bisect_left
from dataclasses import dataclass

from django.db.models import Q

from campaigns.models import Campaign, SessionEnd
from campaigns.presenters.cache import Written, cached_by, revision
from rules.engine.events import PLAYED


@dataclass(frozen=True, slots=True)
class Sessions:
    # The id of each one's last entry. The session under way has none yet.
    ends: tuple[int, ...]

    def number(self, entry_id: int) -> int:
        return bisect_left(self.ends, entry_id) + 1

    def choices(self) -> list[tuple[int, str]]:
        """The latest first. None at all, in a campaign that has never ended one."""
        ended = [(n, f"Session {n}") for n in range(len(self.ends), 0, -1)]
        return [(len(self.ends) + 1, "This session"), *ended] if ended else []

    def holding(self, number: int, entry: str = "pk") -> Q:
        """For rows whose `entry` is in that session."""
        within = Q(**{f"{entry}__gt": self.ends[number - 2]}) if number > 1 else Q()
        if number > len(self.ends):
            return within
        return within & Q(**{f"{entry}__lte": self.ends[number - 1]})


def _with_ends(old: Sessions, written: Written) -> Sessions:
    return Sessions((*old.ends, written.entry.pk)) if written.of(SessionEnd) else old


@cached_by(revision, _with_ends)
def sessions(campaign: Campaign) -> Sessions:
    return Sessions(tuple(SessionEnd.entry_ids(campaign)))


@cached_by(revision)
def is_adjourned(campaign: Campaign) -> bool:
    """A session has ended, and nothing has been played since. Shopping and notes are not play."""
    if not (ends := sessions(campaign).ends):
        return False
    since = campaign.entries.filter(pk__gt=ends[-1], standing=True, by_gm=True)
    return not since.filter(events__kind__in=PLAYED).exists()
