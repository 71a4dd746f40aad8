from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.forms.base import Form, IdField, lines
from campaigns.models import Campaign, Character, Event
from campaigns.presenters.sessions import sessions
from rules.engine.events import Kind

CREW_KINDS = (Kind.CREW, Kind.CHARACTER, Kind.TABLE, Kind.NOTE, Kind.CAMPAIGN, Kind.UNDO)


class NoteForm(Form):
    text = forms.CharField(label="Note", max_length=5000, widget=lines(2))
    public = forms.BooleanField(label="Players can read it", required=False)


class PageForm(Form):
    """Pages run back from an id, so a page deep in a long history costs what the first does."""

    before = forms.IntegerField(required=False, min_value=1, widget=forms.HiddenInput)

    def page(self, rows: QuerySet[Any], size: int = 30) -> tuple[list[Any], int | None]:
        """The latest rows first, and the `before` of the next page if there is one."""
        self.full_clean()
        if before := self.cleaned_data.get("before"):
            rows = rows.filter(pk__lt=before)
        found = list(rows.order_by("-id")[: size + 1])
        return found[:size], found[size - 1].pk if len(found) > size else None


class FilterForm(PageForm):
    character = IdField(required=False)
    kind = forms.ChoiceField(required=False)
    session = IdField(required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        people = Character.objects.filter(campaign=campaign, archived=False)
        self.set_choices("character", [("", "Everyone"), *people.values_list("id", "name")])
        kinds = [
            (kind.value, "Mishap" if kind is Kind.INVENTORY else kind.title())
            for kind in (Kind if campaign.has_gear else CREW_KINDS)
            if kind is not Kind.CREW or campaign.has_crew
        ]
        self.set_choices("kind", [("", "Everything"), *kinds])
        self.sessions = sessions(campaign)
        self.set_choices("session", [("", "Every session"), *self.sessions.choices()])

    def narrow(self, rows: QuerySet[Any], entry: str) -> QuerySet[Any]:
        """Keep the rows whose `entry` has a matching event. An invalid filter is ignored."""
        self.full_clean()
        character, kind = map(self.cleaned_data.get, ("character", "kind"))
        if session := self.cleaned_data.get("session"):
            rows = rows.filter(self.sessions.holding(session, entry))
        events = Event.objects.filter(entry=OuterRef(entry))
        if character:
            events = events.involving(character=character)
        if kind:
            events = events.filter(kind=kind)
        return rows.filter(Exists(events)) if character or kind else rows


class SearchForm(PageForm):
    MAX_WORDS = 8

    q = forms.CharField(label="Search", required=False, max_length=200)

    def clean_q(self) -> tuple[str, ...]:
        words = tuple(self.cleaned_data["q"].split())
        if len(words) > self.MAX_WORDS:
            raise forms.ValidationError(f"Search for up to {self.MAX_WORDS} words at a time.")
        return words
