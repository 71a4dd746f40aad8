"""The rows that pages are drawn from, read once for each change. Secrets are among them."""

from dataclasses import dataclass, field

from campaigns.models import Campaign, Character, Item, Spoor, Timer
from campaigns.presenters import cache
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.party.cards import Card, card
from rules.engine.party import Party
from rules.engine.party.friction import Base
from rules.engine.party.sheet import Load, load


@dataclass(frozen=True, slots=True)
class Roster:
    party: Party
    cards: tuple[Card, ...]
    load: Load
    # The last day on which each character ate, by their ids.
    fed: dict[int, int] = field(default_factory=dict)


def roster_version(campaign: Campaign) -> object:
    names = campaign.save_names, campaign.action_names
    return campaign.party_changed_at, names, campaign.rules, campaign.is_afield


@cached_by(roster_version)
def roster(campaign: Campaign) -> Roster:
    """Most of the rows, and most turns leave them alone."""
    rows = Character.in_play(campaign)
    names, rules = (campaign.save_names, campaign.action_names), campaign.rules
    characters = {row.pk: row.as_value() for row in rows}
    traits = rules.hirelings_count, campaign.is_afield, rules.conditions
    party = Party(characters, Item.values_of(campaign), *traits)
    cards = tuple(card(row, party, *names, rules) for row in rows)
    fed = {row.pk: row.fed_day for row in rows}
    return Roster(party, cards, load(party), fed)


@dataclass(frozen=True, slots=True)
class Snapshot:
    timers: tuple[Timer, ...] = ()
    # The rest is the expedition's.
    spoors: tuple[Spoor, ...] = ()
    spoor_waiting: bool = False


@cached_by(revision)
def snapshot(campaign: Campaign) -> Snapshot:
    if not campaign.has_expedition:
        return Snapshot()
    timers = cache.rows(Timer, campaign)
    if not (expedition := campaign.expedition):
        return Snapshot(timers)
    spoors = cache.rows(Spoor, campaign)
    waiting = any(each.environment_id == expedition.environment_id for each in spoors)
    return Snapshot(timers, spoors, waiting)


def base_friction(campaign: Campaign) -> Base | None:
    friction = campaign.friction()
    return friction.base(roster(campaign).load) if friction else None
