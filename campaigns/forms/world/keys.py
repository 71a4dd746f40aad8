"""The preview of a key: what was read, and the GM's corrections of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.models import User

from campaigns.forms.base import Form, IdField, lines
from campaigns.forms.world.sites import environment_field, usual_environment
from campaigns.models import Campaign, Place, Site
from rules.engine.library.tables import RollTable
from rules.engine.words import some
from rules.engine.world import compass
from rules.importers import markup
from rules.importers.world import playable
from rules.importers.world.draft import (
    MAX_LABEL,
    MAX_NAME,
    MAX_WORDS,
    ExitDraft,
    PlaceDraft,
    SiteDraft,
)
from rules.models import Environment

# Past these, the rest are imported as they were read, and can be edited afterward.
MOST_PLACES_SHOWN, _MOST_EXITS_SHOWN = 120, 400
_WANDERING = re.compile(r"(?i)encounter|wandering")


class ExitRow(NamedTuple):
    way: ExitDraft
    keep: forms.BoundField
    label: forms.BoundField
    secret: forms.BoundField


@dataclass(frozen=True)
class PlaceRow:
    place: PlaceDraft
    name: forms.BoundField
    players: forms.BoundField
    safe: forms.BoundField
    exits: list[ExitRow]
    # The keys of places whose own exits lead here.
    also: list[str]
    offers: list[str]

    @property
    def gm_opening(self) -> str:
        return markup.from_markdown(self.place.gm[:400])


class KeyPreviewForm(Form):
    name = forms.CharField(label="The site’s name", max_length=MAX_NAME)
    step = forms.ChoiceField(
        label="It is crossed in", choices=Site._meta.get_field("step").choices or ()
    )
    site_id = IdField(label="Import it as", required=False)
    wandering = forms.BooleanField(required=False, initial=True)

    def __init__(
        self, data: Any, draft: SiteDraft, campaign: Campaign, user: User, revising: int | None
    ) -> None:
        """`revising` is the id of the site whose key it was pasted for."""
        super().__init__(data, initial={"name": draft.name, "step": draft.step})
        self.draft, self.shown = draft, draft.places[:MOST_PLACES_SHOWN]
        self.environments = {
            e.name.casefold(): e for e in Environment.objects.open_to(user).order_by("id")
        }
        sites = Site.objects.filter(campaign=campaign, archived=False).defer("notes")
        self.old = next(
            (s for s in sites if s.pk == revising or (not revising and s.name == draft.name)), None
        )
        self._offer_settings(user)
        keys = {each.key for each in self.shown}
        ours = [(n, way) for n, way in enumerate(draft.exits) if way.origin in keys]
        self.ways = dict(ours[:_MOST_EXITS_SHOWN])
        for n, place in enumerate(self.shown):
            self._add_place(n, place)
        for n, way in self.ways.items():
            self._add_exit(n, way)

    def _offer_settings(self, user: User) -> None:
        old, draft = self.old, self.draft
        self.fields["environment"] = environment_field(
            user, old.environment_id if old else None, "None: no tables"
        )
        usual = old.environment if old else usual_environment(draft.step)
        if usual:
            # A GM's own copy has the name of its original.
            self.environments[usual.name.casefold()] = usual
        self.initial["environment"] = self.environments.get(draft.environment.casefold(), usual)
        tables = (each for each in playable.tables(draft.notes) if _WANDERING.search(each.name))
        self.table: RollTable | None = None if old or draft.environment else next(tables, None)
        if self.table:
            self.fields["wandering"].label = f"Roll its encounters on “{self.table.name}”"
        else:
            self.leave_out("wandering")
        if old:
            revised = (old.pk, f"A revised key of {old}, which keeps what play did")
            self.set_choices("site_id", [revised, ("", "A new site")])
            self.initial.update(site_id=old.pk, step=old.step)
        else:
            self.leave_out("site_id")

    def _add_place(self, n: int, place: PlaceDraft) -> None:
        self.fields |= {
            f"name{n}": forms.CharField(
                label=f"The name of {place.key}", max_length=MAX_NAME, initial=place.name
            ),
            f"players{n}": forms.CharField(
                label="Players read",
                max_length=MAX_WORDS,
                required=False,
                initial=place.players,
                widget=lines(2 if place.players else 1),
            ),
            f"safe{n}": forms.BooleanField(label="Safe", required=False, initial=place.safe),
        }

    def _add_exit(self, n: int, way: ExitDraft) -> None:
        to = f"To {way.target}" if way.target else "Out of the site"
        self.fields |= {
            f"keep{n}": forms.BooleanField(label=to, required=False, initial=True),
            f"label{n}": forms.CharField(
                label=f"Its label, from {way.origin}",
                max_length=MAX_LABEL,
                required=False,
                initial=way.label,
            ),
            f"secret{n}": forms.BooleanField(label="Secret", required=False, initial=way.secret),
        }

    def settings(self) -> list[forms.BoundField]:
        names = ("name", "site_id", "step", "environment", "wandering")
        return [self[name] for name in names if name in self.fields]

    def rows(self) -> Iterator[PlaceRow]:
        ends = self.draft.ends()
        for n, place in enumerate(self.shown):
            exits = [
                ExitRow(way, self[f"keep{m}"], self[f"label{m}"], self[f"secret{m}"])
                for m, way in self.ways.items()
                if way.origin == place.key
            ]
            also = [way.origin for way, _, _ in ends[place.key] if way.origin != place.key]
            met = playable.creature_lines(place.creatures, place.gm, self.draft.notes)
            offers = [
                *map(playable.creature_name, met),
                *f"{place.traps}\n{place.loot}".splitlines(),
            ]
            fields = self[f"name{n}"], self[f"players{n}"], self[f"safe{n}"]
            yield PlaceRow(place, *fields, exits, also, list(filter(None, offers)))

    def warnings(self) -> list[str]:
        draft, told = self.draft, list(self.draft.warnings)
        named = {each.environment for each in draft.places} | {draft.environment}
        if unknown := sorted(
            each for each in named - {""} if each.casefold() not in self.environments
        ):
            told.append(f"You have no environment called {some(unknown)}, so it is left out.")
        if self.old:
            had = Place.objects.filter(site=self.old, archived=False).values_list("key", flat=True)
            keys = {each.key for each in draft.places}
            if missing := [key for key in had if key not in keys]:
                told.append(f"This key lacks {some(missing)}. A revision keeps them as they are.")
        return told

    def arguments(self) -> dict[str, Any]:
        given, read = self.cleaned_data, self.draft
        places = [
            replace(
                each, name=given[f"name{n}"], players=given[f"players{n}"], safe=given[f"safe{n}"]
            )
            for n, each in enumerate(self.shown)
        ]
        exits = [
            self._corrected(n, way) if n in self.ways else way
            for n, way in enumerate(read.exits)
            if given.get(f"keep{n}", True)
        ]
        places += read.places[len(places) :]
        return {
            "draft": replace(
                read, name=given["name"], step=given["step"], places=places, exits=exits
            ),
            "environment": given["environment"],
            "environments": self.environments,
            "site_id": given.get("site_id"),
        }

    def _corrected(self, n: int, way: ExitDraft) -> ExitDraft:
        label = self.cleaned_data[f"label{n}"]
        follows = way.back_label == compass.reverse(way.label)
        back = compass.reverse(label) if follows else way.back_label
        return replace(way, label=label, back_label=back, secret=self.cleaned_data[f"secret{n}"])
