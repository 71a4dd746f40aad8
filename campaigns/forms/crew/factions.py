from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms.base import ActionForm, EditForm, Form, IdField, lines
from campaigns.models import Debt, Faction, Page
from campaigns.presenters.crew.factions import Dealings, FactionView
from rules.fields import refusal_as_invalid
from rules.importers.factions import FactionDraft, read_factions


def faction_field(label: str, factions: Sequence[FactionView], none: str = "Nobody") -> IdField:
    named = [(each.id, f"{each.name}, Tier {each.tier}") for each in factions]
    return IdField(label=label, choices=[("", none), *named], required=False)


class NewFactionsForm(Form):
    drafts = forms.CharField(
        label="A line each",
        widget=lines(6),
        help_text="A name, and if you like a Tier, a status and notes: Dock Union, Tier 2, +1. "
        "Players know of none until you say so.",
    )

    def clean_drafts(self) -> list[FactionDraft]:
        with refusal_as_invalid():
            return read_factions(self.cleaned_data["drafts"])


class FactionForm(EditForm, forms.ModelForm[Faction]):
    class Meta:
        model = Faction
        fields = ["name", "tier", "status", "revealed"]


class NewDebtForm(ActionForm, forms.ModelForm[Debt]):
    class Meta:
        model = Debt
        fields = ["name", "amount"]


class DebtForm(EditForm, NewDebtForm):
    pass


class MovesForm(Form):
    clock_ids = forms.TypedMultipleChoiceField(
        label="Each is rolled with its faction’s Tier",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one clock."},
    )

    def __init__(self, data: Any, dealings: Dealings) -> None:
        super().__init__(data, initial={"clock_ids": [each.id for _, each in dealings.running]})
        named = (
            (each.id, f"{faction.name}: {each.name} ({each.filled} of {each.segments})")
            for faction, each in dealings.running
        )
        self.set_choices("clock_ids", list(named))


class CourtingForm(Form):
    granted = forms.BooleanField(required=False)


class PersonForm(Form):
    page_id = IdField(label="Who it is", required=False)

    def __init__(self, data: Any, people: Sequence[Page], now: int | None) -> None:
        super().__init__(data, initial={"page_id": now})
        named = [(each.pk, f"{each.name}, {each.tied_to}’s {each.tie}") for each in people]
        self.set_choices("page_id", [*named, ("", "Someone new")])
