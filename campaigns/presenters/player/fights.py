"""What players see of an encounter: who is there and how they look, and never a number."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Campaign, Foe
from campaigns.presenters import fights


class Seen(NamedTuple):
    id: int
    name: str
    # "unhurt", "hurt", "down" or "fled".
    looks: str


@dataclass(frozen=True, slots=True)
class Fight:
    # 0 until it is a fight.
    round: int
    standing: tuple[Seen, ...]
    gone: tuple[Seen, ...]
    players_attack: bool


def fight(campaign: Campaign) -> Fight | None:
    """None also for an encounter that is still wholly the GM's secret."""
    if (card := fights.encounter(campaign)) is None:
        return None
    foes = [foe for band in card.bands if band.revealed for foe in band.foes]
    if not (foes or card.round):
        return None
    return Fight(
        card.round,
        tuple(
            Seen(foe.id, foe.name, "hurt" if foe.is_hurt else "unhurt") for foe in foes if foe.is_up
        ),
        tuple(
            Seen(foe.id, foe.name, "fled" if foe.status == Foe.Status.FLED else "down")
            for foe in foes
            if not foe.is_up
        ),
        campaign.players_attack and not campaign.archived,
    )
