"""The crew's clocks and boons, secret ones too."""

from typing import NamedTuple

from campaigns.models import Boon, Campaign, Clock
from campaigns.presenters.keeping import carried


class Projects(NamedTuple):
    clocks: tuple[Clock, ...]
    boons: tuple[Boon, ...]


@carried(unless=[Boon, Clock])
def projects(campaign: Campaign) -> Projects:
    held = {"crew": campaign.crew_id or 0, "archived": False}
    boons = Boon.objects.filter(**held).select_related("character")
    return Projects(tuple(Clock.objects.filter(**held)), tuple(boons))
