"""Filters that find one of a page's values by another, which a template cannot do alone."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any

from django import template

from campaigns.models import Campaign
from campaigns.presenters.crew.scores import MemberView, gm_scene
from campaigns.presenters.fights import Aim, BandView, FoeView
from campaigns.presenters.party.cards import Card
from campaigns.presenters.player.expedition import TimerView
from campaigns.presenters.player.supplies import Light, Supplies
from campaigns.presenters.sessions import Sessions
from rules.engine.party.sheet import Slot

register = template.Library()


@register.filter
def chances_of(aim: Aim | None, band: BandView) -> tuple[tuple[FoeView, Fraction | None], ...]:
    return tuple((foe, aim.foes.get(foe.id) if aim else None) for foe in band.foes)


@register.filter
def chance_of(aim: Aim | None, card: Card) -> Fraction | None:
    return aim.characters.get(card.id) if aim else None


@register.filter
def has(ids: Collection[int], card: Card) -> bool:
    return card.id in ids


@register.filter
def container_in(slot: Slot, card: Card) -> str:
    return next(item.name for item in card.sheet.items if item.id == slot.holder.container_id)


@register.filter
def played_by(cards: Iterable[Card], you: Card | None) -> list[Card]:
    """A player's own character, and then those that they run beside it."""
    yours = (card for card in cards if you and you.id in (card.id, card.run_by))
    return sorted(yours, key=lambda card: card != you)


@register.filter
def held_by_any(things: Iterable[Any], cards: Iterable[Card]) -> tuple[Any, ...]:
    return tuple(each for each in things if each.holder_id in {card.id for card in cards})


@register.filter
def light_of(timer: TimerView, supplies: Supplies | None) -> Light | None:
    lights = supplies.lights if supplies else ()
    return next((each for each in lights if each.id == timer.id), None)


@register.filter
def in_crew_of(card: Card, campaign: Campaign) -> MemberView | None:
    """For a GM's page: it has private counters too."""
    scene = gm_scene(campaign)
    return scene.member(card.id) if scene else None


@register.filter
def session_of(entry_id: int, sessions: Sessions) -> int:
    return sessions.number(entry_id)
