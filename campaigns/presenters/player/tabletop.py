"""What lies on the table for all to see."""

from dataclasses import dataclass, replace

from campaigns.models import Campaign, Step
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.party.cards import Card
from campaigns.presenters.player.crew import CrewView, crew_view
from campaigns.presenters.player.expedition import (
    ExpeditionView,
    TimerView,
    expedition_view,
    timer_views,
)
from campaigns.presenters.player.fights import Fight, fight
from campaigns.presenters.player.loose import Loose, loose, loose_of
from campaigns.presenters.player.supplies import Supplies, supplies, supplies_of
from campaigns.presenters.snapshot import roster
from campaigns.presenters.world.atlas import atlas, groups
from rules.engine.party import Party, Role


@dataclass(frozen=True, slots=True)
class Tabletop:
    party: Party
    cards: tuple[Card, ...]
    loose: Loose
    expedition: ExpeditionView | None
    crew: CrewView | None
    fight: Fight | None = None
    # Those that run between expeditions. An expedition has its own.
    timers: tuple[TimerView, ...] = ()
    # Only in a campaign that has expeditions.
    supplies: Supplies | None = None
    # The campaign is a crew that plays its Scores here, and nothing else.
    opens_on_crew: bool = False

    @property
    def party_cards(self) -> tuple[Card, ...]:
        """The adventurers."""
        counted = {each.id for each in self.party.adventurers}
        return tuple(card for card in self.cards if card.id in counted)

    @property
    def company(self) -> tuple[Card, ...]:
        """All who are with the party, beasts too."""
        return tuple(card for card in self.cards if card.present)

    @property
    def heroes(self) -> list[Card]:
        return [card for card in self.company if card.role == Role.HERO]

    @property
    def followers(self) -> list[Card]:
        return [card for card in self.company if card.role != Role.HERO]

    @property
    def fighters(self) -> tuple[Card, ...]:
        return tuple(card for card in self.company if not card.is_beast)

    @property
    def away(self) -> list[Card]:
        return [card for card in self.cards if card.is_away]

    @property
    def running(self) -> tuple[TimerView, ...]:
        return self.expedition.timers if self.expedition else self.timers

    @property
    def called(self) -> list[Card]:
        """Those whose save the GM is waiting for."""
        return [card for card in self.cards if card.called]

    @property
    def actions_left(self) -> list[tuple[Card, int]]:
        return list(zip(self.party_cards, self.crew.actions_left, strict=True)) if self.crew else []

    def card(self, character_id: int | None) -> Card | None:
        return next((card for card in self.cards if card.id == character_id), None)

    def beside(self, card: Card) -> list[Card]:
        """The others of their group."""
        return [each for each in self.company if each != card and each.group_id == card.group_id]

    @property
    def armed(self) -> list[Card]:
        """The fighters who are on their feet."""
        return [card for card in self.fighters if card.can_attack]


@cached_by(revision)
def tabletop(campaign: Campaign) -> Tabletop:
    people = roster(campaign)
    expedition = campaign.expedition if campaign.has_expedition else None
    crew = campaign.crew if campaign.has_crew else None
    return Tabletop(
        party=people.party,
        cards=people.cards,
        loose=loose(campaign),
        expedition=expedition_view(campaign, expedition) if expedition else None,
        crew=crew_view(campaign, crew, people.party) if crew else None,
        fight=fight(campaign),
        timers=() if expedition else timer_views(campaign, Step.TURN),
        supplies=supplies(campaign) if campaign.has_expedition else None,
        opens_on_crew=bool(crew and crew.plays_scores and not campaign.has_expedition),
    )


@cached_by(revision)
def _by_group(campaign: Campaign) -> dict[int | None, Tabletop]:
    # A group that has died out still has its ground and its fight, until the others move on.
    whole, every = tabletop(campaign), groups(campaign)
    if not every[1:]:
        return {}
    tables = {}
    for group in every:
        party = whole.party.of_group(group.tag)
        environment = atlas(campaign).environment_of(group.place_id)
        stores, near = supplies_of(campaign, party, environment), fight(campaign, group)
        tables[group.tag] = replace(
            whole, loose=loose_of(party, group.tag), supplies=stores, fight=near
        )
    return tables


def tabletop_of(campaign: Campaign, group_id: int | None) -> Tabletop:
    """In a split party, light, fights and the ground go by group."""
    return _by_group(campaign).get(group_id) or tabletop(campaign)
