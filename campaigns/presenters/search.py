"""Searching pages, places, the journal and sheets. A player's search reads only what they may."""

from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Campaign, Character, Entry, Event, Item, Page, Place
from campaigns.presenters.player import pages as players
from rules.engine.events import Kind
from rules.engine.world import writing

MOST_FOUND = 30
_AROUND = 60


class Match(NamedTuple):
    id: int
    name: str
    excerpt: str
    is_secret: bool


@dataclass(frozen=True, slots=True)
class Search:
    campaign: Campaign
    words: tuple[str, ...]
    by_gm: bool
    # The characters whose notes a player may read.
    own: tuple[int, ...] = ()
    # The character whose player it is.
    reader: int | None = None

    def _in(self, *fields: str) -> Q:
        """Every word, each in any of the fields."""
        return reduce(
            and_,
            (
                reduce(
                    or_,
                    (
                        Q(**{f"{field}__icontains": each})
                        for field in fields
                        for each in _spellings(word)
                    ),
                )
                for word in self.words
            ),
        )

    def events(self) -> QuerySet[Event]:
        found = self._in("text", "detail", "aside")
        if not self.by_gm:
            found = Q(public=True) & self._in("text", "detail")
            found |= Q(public=False, revealed=True) & self._in("text")
            found |= Q(public=False, revealed=False) & self._in("cover")
        # Few events match, so asking of each whose it is costs less than joining the whole journal.
        ours = Entry.objects.filter(pk=OuterRef("entry"), campaign=self.campaign, standing=True)
        told = Event.objects.exclude(kind__in=(Kind.QUIET, Kind.UNDO))
        told = told.exclude(kind=Kind.WORLD, routine=True)
        return told.filter(found, Exists(ours)).prefetch_related("entry")

    def items(self) -> list[Match]:
        fields = ("name", "notes", "gm_notes") if self.by_gm else ("name", "notes")
        rows = Item.objects.filter(self._in(*fields), campaign=self.campaign, archived=False)
        return [self._match(row, fields[1:]) for row in rows[:MOST_FOUND]]

    def characters(self) -> list[Match]:
        fields = ("name", "notes", "gm_notes") if self.by_gm else ("name", "notes")
        rows = Character.objects.filter(self._in(*fields), campaign=self.campaign, archived=False)
        rows = rows if self.by_gm else rows.filter(pk__in=self.own)
        return [self._match(row, fields[1:]) for row in rows[:MOST_FOUND]]

    def pages(self) -> list[Match]:
        """Those whose titles match come first."""
        rows = Page.objects.filter(campaign=self.campaign, archived=False)
        if not self.by_gm:
            return self._readable(rows)
        titled = list(rows.filter(self._in("name"))[:MOST_FOUND])
        others = rows.filter(self._in("name", "tags", "text")).exclude(
            pk__in=[e.pk for e in titled]
        )
        return [
            self._match(row, ("text",)) for row in (*titled, *others[: MOST_FOUND - len(titled)])
        ]

    def _readable(self, rows: QuerySet[Page]) -> list[Match]:
        """The words must be there once the secrets are gone."""
        ids, found = [each.id for each in players.readable(self.campaign, self.reader)], []
        for row in rows.filter(self._in("name", "text"), pk__in=ids).iterator(100):
            row.text = writing.public(row.text)
            read = f"{row.name} {row.text}".lower()
            if all(any(e.lower() in read for e in _spellings(word)) for word in self.words):
                found.append(self._match(row, ("text",)))
        return found[:MOST_FOUND]

    def places(self) -> list[Match]:
        fields = ("name", "players_words", "gm_words", "creatures", "traps", "loot")
        rows = Place.objects.filter(self._in(*fields), campaign=self.campaign, archived=False)
        return [self._match(row, fields[1:]) for row in rows[:MOST_FOUND]] if self.by_gm else []

    def _match(self, row: Character | Item | Page | Place, fields: tuple[str, ...]) -> Match:
        for field in fields:
            text = getattr(row, field)
            if (at := text.lower().find(self.words[0].lower())) >= 0:
                return Match(row.pk, str(row), _around(text, at), field.startswith("gm_"))
        return Match(row.pk, str(row), "", False)


def _around(text: str, at: int) -> str:
    start, end = max(0, at - _AROUND), at + _AROUND
    before, after = "…" if start else "", "…" if end < len(text) else ""
    return before + players.plain(text[start:end]).replace("[[", "").replace("]]", "") + after


def _spellings(word: str) -> set[str]:
    """SQLite ignores case only in ASCII, and keyboards differ in their apostrophes."""
    cases = {word} if word.isascii() else {word, word.lower(), word.upper(), word.capitalize()}
    return {each.replace(a, b) for each in cases for a, b in ("'’", "’'")}
