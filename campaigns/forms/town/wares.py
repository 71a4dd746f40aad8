"""A gear list with prices, as a GM types or pastes it."""

import re
from dataclasses import asdict
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.models import Campaign, Ware, wares
from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers.party.gear import ItemDraft
from rules.importers.party.shop_list import read_ware
from rules.models.gear import ItemTraits

_HEADER = re.compile(r"(?i)^\W*(item|name|gear)\W+(price|cost)\b")


class WaresForm(Form):
    text = forms.CharField(
        label="Type or paste more, a line each",
        max_length=100_000,
        widget=forms.Textarea(
            {"rows": 5, "placeholder": "Halberd (d10, 2 slots), 20\nSmoke bomb (3 uses) 15 gp"}
        ),
        help_text="The price comes last. Players see the list.",
    )
    in_kit = forms.BooleanField(label="These are in the starting kit", required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_text(self) -> list[Ware]:
        known = wares.known(self.campaign)
        lines = [line.strip().strip("|").strip() for line in self.cleaned_data["text"].splitlines()]
        lines = [line for line in lines if re.search(r"\w", line) and not _HEADER.match(line)]
        if not 1 <= len(lines) <= Ware.LIMIT:
            raise forms.ValidationError(f"Give from 1 to {Ware.LIMIT:,} lines of gear.")
        return [_read(line, known) for line in lines]

    def arguments(self) -> dict[str, Any]:
        for line in self.cleaned_data["text"]:
            line.in_kit = self.cleaned_data["in_kit"]
        return {"lines": self.cleaned_data["text"]}


def _read(line: str, known: list[ItemDraft]) -> Ware:
    try:
        draft, price = read_ware(line, known)
    except Refusal as refusal:
        raise forms.ValidationError(f"“{excerpt(line)}”: {refusal}") from refusal
    traits = {field.name: asdict(draft)[field.name] for field in ItemTraits._meta.fields}
    return Ware(price=price, **traits)


class KitForm(Form):
    in_kit = forms.BooleanField(required=False)
