from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign, Event
from campaigns.presenters.crew.follow_ups import FollowUps, follow_ups
from campaigns.presenters.crew.scores import MemberView, gm_scene
from campaigns.presenters.feed import Result, feed, hit
from campaigns.presenters.snapshot import roster

_TO_NAME = ("harm.taken", "harm.resisted", "trauma.taken")


@dataclass(frozen=True, slots=True)
class Row:
    result: Result
    offers: FollowUps | None
    usable: Event | None
    unnamed: list[MemberView]

    @property
    def asks(self) -> bool:
        """There is more under it than what happened."""
        return bool(self.offers or self.usable or self.unnamed)


def feed_context(campaign: Campaign) -> dict[str, Any]:
    """What `gm/feed.html` is drawn from."""
    results, scene = feed(campaign), gm_scene(campaign)
    offers = follow_ups(campaign, scene, results) if scene else {}
    # The name of a new harm or trauma is asked for once, under the newest result that dealt one.
    unnamed = {each.id: each for each in scene.members if each.unnamed} if scene else {}
    rows = []
    for result in results:
        hurt = (each.character_id for each in result.events if each.code in _TO_NAME)
        to_name = [unnamed.pop(pk) for pk in hurt if pk in unnamed]
        usable = result.usable if campaign.has_gear else None
        rows.append(Row(result, offers.get(result.entry_id), usable, to_name))
    return {"feed": rows, "hit": hit(results), "holders": roster(campaign).party.adventurers}
