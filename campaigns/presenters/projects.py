"""The crew's clocks and boons, secret ones too."""

from typing import NamedTuple

from campaigns.models import Boon, Campaign, Clock
from campaigns.presenters.snapshot import kept_while, unchanged


class Projects(NamedTuple):
    clocks: tuple[Clock, ...]
    boons: tuple[Boon, ...]


@kept_while(unchanged)
def projects(campaign: Campaign) -> Projects:
    held = {"crew": campaign.crew_id or 0, "archived": False}
    boons = Boon.objects.filter(**held).select_related("character")
    return Projects(tuple(Clock.objects.filter(**held)), tuple(boons))
