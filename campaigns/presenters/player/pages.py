"""The pages and pictures that a player may see. All of it is made from text without its secrets."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from campaigns.models import Campaign, Event, Page, Place
from campaigns.models.links import Finder, Index, Target
from campaigns.presenters import feed as results
from campaigns.presenters.cache import cached_by
from campaigns.presenters.player.feed import Feed, Line, Result
from campaigns.presenters.snapshot import roster
from campaigns.presenters.world.words import Words, followed
from rules.engine.library.links import key
from rules.engine.words import excerpt
from rules.engine.world import writing


class Summary(NamedTuple):
    id: int
    name: str
    opening: str
    pinned: bool
    author_id: int | None
    # None for everyone.
    readers: tuple[int, ...] | None
    links: dict[str, str]
    pictures: tuple[str, ...]


def _summary(page: Page) -> Summary:
    text = writing.public(page.text)
    readers = None if page.audience == Page.Audience.EVERYONE else tuple(page.readers)
    links = {name: page.links.get(name, "") for name in writing.linked(text)}
    opening = excerpt(plain(text[:1000]), 140)
    pictures = tuple(writing.pictures(text))
    return Summary(
        page.pk, page.name, opening, page.pinned, page.author_id, readers, links, pictures
    )


def plain(text: str) -> str:
    """One line without its marks."""

    def label(link: re.Match[str]) -> str:
        return "" if writing.PICTURE.fullmatch(link[1]) else link[2] or writing.name_in(link[1])

    return " ".join(re.sub(r"(?m)^[#> ]++|[*`]", "", writing.LINK.sub(label, text)).split())


@cached_by(lambda campaign: campaign.world_changed_at)
def _shared(campaign: Campaign) -> list[Summary]:
    rows = Page.objects.filter(campaign=campaign, archived=False).exclude(
        audience=Page.Audience.GMS
    )
    return [_summary(each) for each in rows.iterator(100)]


def readable(campaign: Campaign, character_id: int | None) -> list[Summary]:
    return [e for e in _shared(campaign) if e.readers is None or character_id in e.readers]


def finder(campaign: Campaign, character_id: int | None) -> Finder:
    pages = (Target("page", each.id, each.name) for each in readable(campaign, character_id))
    people = (Target("character", each.id, each.name) for each in roster(campaign).cards)
    return Finder(Index([*pages, *people]))


def words(campaign: Campaign, character_id: int | None, text: str, links: dict[str, str]) -> Words:
    text = writing.public(text)
    return followed(text, links, finder(campaign, character_id)) if "[[" in text else Words(text)


@dataclass(frozen=True, slots=True)
class Reading:
    id: int
    name: str
    words: Words
    backlinks: tuple[tuple[int, str], ...]
    # Of a page that a player wrote.
    author: str
    is_shared: bool


def reading(campaign: Campaign, character_id: int | None, page: Page) -> Reading:
    found, here = finder(campaign, character_id), Target("page", page.pk, page.name)
    sources = (
        (each.id, each.name)
        for each in readable(campaign, character_id)
        if each.id != page.pk and any(found.find(name, each.links) == here for name in each.links)
    )
    author = next((e.name for e in roster(campaign).cards if e.id == page.author_id), "")
    text = words(campaign, character_id, page.text, page.links)
    is_shared = page.audience == Page.Audience.EVERYONE
    return Reading(page.pk, page.name, text, tuple(sources), author, is_shared)


def by_title(campaign: Campaign, character_id: int | None) -> list[Summary]:
    return sorted(readable(campaign, character_id), key=lambda e: (not e.pinned, key(e.name)))


def can_see_picture(campaign: Campaign, character_id: int | None, name: str) -> bool:
    if any(name in each.pictures for each in readable(campaign, character_id)):
        return True
    if any(name == card.portrait for card in roster(campaign).cards):
        return True
    places = Place.objects.filter(campaign=campaign, archived=False, visited=True)
    texts = places.filter(players_words__contains=name).values_list("players_words", flat=True)
    return any(name in writing.pictures(writing.public(text)) for text in texts)


def on_display(campaign: Campaign) -> str:
    """Hiding its page takes it down."""
    name = campaign.on_display
    return name if name and can_see_picture(campaign, None, name) else ""


@cached_by(lambda campaign: campaign.world_changed_at)
def _reveals_to_some(campaign: Campaign) -> dict[int | None, int]:
    """By page, the entry of its latest reveal."""
    ids = [each.id for each in _shared(campaign) if each.readers is not None]
    told = Event.objects.filter(page__in=ids, code="page.revealed", entry__standing=True)
    return dict(told.values_list("page", "entry"))


def with_handouts(feed: Feed, campaign: Campaign, character_id: int | None) -> Feed:
    """The feed, with the pages that were revealed to this player and not to all."""
    if not (entries := _reveals_to_some(campaign)):
        return feed
    own = [
        Result(at, (), (_line(at, each, character_id),), "", None, "")
        for each in readable(campaign, character_id)
        if (at := entries.get(each.id))
    ]
    merged = sorted([*feed.results, *own], key=lambda each: -each.entry_id)
    return replace(feed, results=tuple(merged[: results.LENGTH])) if own else feed


def _line(entry_id: int, page: Summary, character_id: int | None) -> Line:
    text = f"Revealed to you: {page.name}."
    return Line(entry_id, text, "", "plain", character_id, None, "", page_id=page.id)
