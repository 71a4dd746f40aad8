"""What players see of an encounter: who is there and how they look, and never a number."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Campaign, Foe, Group
from campaigns.presenters import fights


class Seen(NamedTuple):
    id: int
    name: str
    # "unhurt", "hurt", "down" or "fled".
    looks: str

    @property
    def is_up(self) -> bool:
        return self.looks in ("hurt", "unhurt")


@dataclass(frozen=True, slots=True)
class Fight:
    # 0 until it is a fight.
    round: int
    foes: tuple[Seen, ...]
    players_attack: bool
    # The characters who have attacked this round.
    acted: frozenset[int | None]

    @property
    def standing(self) -> list[Seen]:
        return [foe for foe in self.foes if foe.is_up]

    @property
    def gone(self) -> list[Seen]:
        return [foe for foe in self.foes if not foe.is_up]


def fight(campaign: Campaign, group: Group | None = None) -> Fight | None:
    """None also for an encounter that is still wholly the GM's secret."""
    if (card := fights.encounter(campaign)) is None:
        return None
    near = [band for band in card.bands if group is None or band.group_id == group.tag]
    foes = [foe for band in near if band.revealed for foe in band.foes]
    # Creatures that come unseen upon another group must not draw it into the round.
    known = [band for band in card.bands if band.revealed] or card.bands[:1]
    if not (foes or (card.round and (group is None or any(band in near for band in known)))):
        return None
    return Fight(
        card.round,
        tuple(Seen(foe.id, foe.name, _looks(foe)) for foe in foes),
        campaign.players_attack and not campaign.archived,
        frozenset(fights.acted(campaign) if card.round else ()),
    )


def _looks(foe: fights.FoeView) -> str:
    if foe.is_up:
        return "hurt" if foe.is_hurt else "unhurt"
    return "fled" if foe.status == Foe.Status.FLED else "down"
