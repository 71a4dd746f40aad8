from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign, Event
from campaigns.presenters.crew.follow_ups import FollowUps, follow_ups
from campaigns.presenters.crew.scores import MemberView, gm_scene
from campaigns.presenters.feed import Result, feed, hit
from campaigns.presenters.snapshot import roster


@dataclass(frozen=True, slots=True)
class Row:
    result: Result
    offers: FollowUps | None
    usable: Event | None
    unnamed: MemberView | None

    @property
    def asks(self) -> bool:
        """There is more under it than what happened."""
        return bool(self.offers or self.usable or self.unnamed)


def feed_context(campaign: Campaign) -> dict[str, Any]:
    """What `gm/feed.html` is drawn from."""
    results, scene = feed(campaign), gm_scene(campaign)
    offers = follow_ups(campaign, scene, results) if scene else {}
    # The name of a new harm or trauma is asked for once, under its character's newest result.
    unnamed = {each.id: each for each in scene.members if each.unnamed} if scene else {}
    rows = []
    for result in results:
        about = result.events[0].character_id if result.events else None
        usable = result.usable if campaign.has_gear else None
        rows.append(Row(result, offers.get(result.entry_id), usable, unnamed.pop(about or 0, None)))
    return {"feed": rows, "hit": hit(results), "holders": roster(campaign).party.adventurers}
