"""Searching the journal, notes and items. A player's search reads only what they may."""

from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Campaign, Character, Entry, Event, Item
from rules.engine.events import Kind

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

    def _match(self, row: Character | Item, fields: tuple[str, ...]) -> Match:
        for field in fields:
            text = getattr(row, field)
            if (at := text.lower().find(self.words[0].lower())) >= 0:
                return Match(row.pk, row.name, _around(text, at), field == "gm_notes")
        return Match(row.pk, row.name, "", False)


def _around(text: str, at: int) -> str:
    start, end = max(0, at - _AROUND), at + _AROUND
    before, after = "…" if start else "", "…" if end < len(text) else ""
    return before + text[start:end] + after


def _spellings(word: str) -> set[str]:
    """SQLite ignores case only in ASCII, and keyboards differ in their apostrophes."""
    cases = {word} if word.isascii() else {word, word.lower(), word.upper(), word.capitalize()}
    return {each.replace(a, b) for each in cases for a, b in ("'’", "’'")}
