"""The crew's clocks and boons, secret ones too."""

from typing import NamedTuple

from campaigns.models import Boon, Campaign, Clock
from campaigns.presenters.cache import cached_by, revision


class Projects(NamedTuple):
    clocks: tuple[Clock, ...]
    boons: tuple[Boon, ...]


@cached_by(revision)
def projects(campaign: Campaign) -> Projects:
    held = {"crew": campaign.crew_id or 0, "archived": False}
    boons = Boon.objects.filter(**held).select_related("character")
    return Projects(tuple(Clock.objects.filter(**held)), tuple(boons))
