"""The GM's pages: their list, their links, and one as it is read."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from campaigns.models import Campaign, Foe, Page, Place, Site, links
from campaigns.models.links import Finder, Index, Target
from campaigns.presenters import cache
from campaigns.presenters.cache import cached_by
from campaigns.presenters.snapshot import roster
from campaigns.presenters.world.words import Words, followed
from rules.engine.fights import as_wounded
from rules.engine.library.links import key
from rules.engine.words import listed
from rules.engine.world import writing
from rules.importers.world import playable


class Listed(NamedTuple):
    id: int
    name: str
    tags: list[str]
    pinned: bool
    audience: str
    author_id: int | None
    tie: str
    tied_to_id: int | None


def world_version(campaign: Campaign) -> object:
    return campaign.world_changed_at


@cached_by(world_version)
def every(campaign: Campaign) -> list[Listed]:
    """Those that are pinned first, and then by title."""
    rows = Page.objects.filter(campaign=campaign, archived=False).values_list(*Listed._fields)
    found = (Listed(pk, name, writing.tags(tags), *rest) for pk, name, tags, *rest in rows)
    return sorted(found, key=lambda each: (not each.pinned, key(each.name)))


@cached_by(lambda campaign: (world_version(campaign), [e.name for e in roster(campaign).cards]))
def _index(campaign: Campaign) -> Index:
    return links.in_campaign(campaign)


def finder(campaign: Campaign, user_id: int) -> Finder:
    return Finder(_index(campaign), partial(links.in_library, user_id))


def words(
    campaign: Campaign, user_id: int, text: str, stored: Mapping[str, str], **more: Any
) -> Words:
    if "[[" not in text:
        return Words(text, playable=True)
    return followed(text, stored, finder(campaign, user_id), playable=True, **more)


def shown_to_all(campaign: Campaign, text: str) -> dict[str, Any]:
    """For the `words` of a text that every player reads, whose pictures can fill the display."""
    pictures = tuple(writing.pictures(writing.public(text))) if "[[" in text else ()
    return {"displayable": pictures, "on_display": campaign.on_display}


@cached_by(world_version)
def _linking(campaign: Campaign) -> list[tuple[Target, dict[str, str]]]:
    return [
        (Target(model.__name__.lower(), pk, name), stored)
        for model in (Page, Place, Site)
        for pk, name, stored in model.objects.filter(campaign=campaign, archived=False)
        .exclude(links={})
        .values_list("pk", "name", "links")
    ]


def backlinks(campaign: Campaign, page: Page) -> list[Target]:
    here, found = Target("page", page.pk, page.name), Finder(_index(campaign))
    title = key(page.name)

    def leads_here(stored: dict[str, str]) -> bool:
        return here.ref in stored.values() or (
            title in stored and found.find(title, stored) == here
        )

    return [
        source for source, stored in _linking(campaign) if source != here and leads_here(stored)
    ]


@dataclass(frozen=True, slots=True)
class Reading:
    page: Page
    words: Words
    tags: list[str]
    who_reads: str
    backlinks: list[Target]
    tables: list[str]
    # Its creatures' lines and names, or if it is a person how they are.
    creatures: list[tuple[str, str]]
    person: str
    is_present: bool


def reading(campaign: Campaign, user_id: int, page: Page, beside: bool) -> Reading:
    is_public = page.audience == Page.Audience.EVERYONE
    more = shown_to_all(campaign, page.text) if is_public else {}
    person = _health(campaign, page)
    lines = [] if person else playable.creature_lines("", page.text, "")
    return Reading(
        page=page,
        words=words(campaign, user_id, page.text, page.links, beside=beside, **more),
        tags=writing.tags(page.tags),
        who_reads=_who_reads(campaign, page),
        backlinks=backlinks(campaign, page),
        tables=[each.name for each in playable.tables(page.text)],
        creatures=[(line, playable.creature_name(line)) for line in lines],
        person=person,
        is_present=any(foe.page_id == page.pk for foe in cache.rows(Foe, campaign)),
    )


def _who_reads(campaign: Campaign, page: Page) -> str:
    names = {card.id: card.name for card in roster(campaign).cards}
    by = f"By {names[page.author_id]}. " if page.author_id in names else ""
    by += f"{names[page.tied_to_id]}’s {page.tie}. " if page.tied_to_id in names else ""
    if page.audience == Page.Audience.EVERYONE:
        return f"{by}Everyone can read it"
    readers = listed(names[pk] for pk in page.readers if pk in names and page.is_open_to(pk))
    return f"{by}Open to {readers}" if readers else f"{by}Only GMs see it"


def _health(campaign: Campaign, page: Page) -> str:
    if (stats := playable.person(page.text)) is None:
        return ""
    if page.is_dead:
        return "Dead"
    guard, strength = as_wounded(stats.guard, stats.saves[0], page.wounds, campaign.now)
    save = campaign.save_names[0]
    return f"Guard {guard} of {stats.guard}, {save} {strength} of {stats.saves[0]}"


def pinned(campaign: Campaign, user_id: int) -> list[tuple[Page, Words]]:
    rows = Page.objects.filter(campaign=campaign, archived=False, pinned=True)[:20]
    return [(each, words(campaign, user_id, each.text, each.links)) for each in rows]


class PlaceWords(NamedTuple):
    players: Words
    gm: Words


def of_place(campaign: Campaign, user_id: int, place: Place) -> PlaceWords:
    more = shown_to_all(campaign, place.players_words) if place.visited else {}
    return PlaceWords(
        words(campaign, user_id, place.players_words, place.links, **more),
        words(campaign, user_id, place.gm_words, place.links),
    )
