"""A gear list with prices, as a GM types or pastes it."""

import re
from dataclasses import asdict
from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.models import Campaign, Ware, wares
from rules.engine.errors import Refusal
from rules.engine.party import MAX_VALUE
from rules.engine.words import excerpt
from rules.importers.party.gear import ItemDraft
from rules.importers.party.gear_list import read_gear
from rules.models.gear import ItemTraits

_NUMBER = r"(?P<price>[0-9]{1,3}(?:[,.][0-9]{3})+|[0-9]{1,12})"
_COINS = r"\s*(?:gp|g|gold|coins?|c|cr|credits?)\.?"
_BREAK = r"[\s,;:|=.…–—-]"
# The first that fits: "Rope (5 gp)"; "Rope … 5 gp" or "Rope, 5"; "5 gp Rope".
_PRICED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.*\S)\s*\({_NUMBER}{_COINS}\)",
        rf"(?P<name>.*?[^\s,;:|=.…–—-]){_BREAK}+{_NUMBER}(?:{_COINS})?",
        rf"{_NUMBER}{_COINS}{_BREAK}+(?P<name>.+)",
    )
]
_OTHER_COINS = re.compile(r"(?i)[0-9]\s*(sp|cp|ep|pp|silver|copper)\)?$")
_HEADER = re.compile(r"(?i)^\W*(item|name|gear)\W+(price|cost)\b")
_LONGEST_LINE = 300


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
        name, price = _priced(line)
        [draft, *more] = read_gear(name, known)
        if more:
            raise Refusal("Give one thing to a line.")
    except Refusal as refusal:
        raise forms.ValidationError(f"“{excerpt(line)}”: {refusal}") from refusal
    traits = {field.name: asdict(draft)[field.name] for field in ItemTraits._meta.fields}
    return Ware(price=price, **traits)


def _priced(line: str) -> tuple[str, int]:
    if len(line) > _LONGEST_LINE:
        raise Refusal(f"A line can have {_LONGEST_LINE} characters.")
    if _OTHER_COINS.search(line):
        raise Refusal("There is one kind of coin here. Give the price as a plain number.")
    match = next(filter(None, (pattern.fullmatch(line) for pattern in _PRICED)), None)
    if match is None:
        return line, 0
    if re.search(r"[0-9]$", match["name"]) and line[match.end("name") : match.start("price")] in (
        ".",
        ",",
    ):
        raise Refusal("A price is a whole number of coins.")
    if (price := int(re.sub("[,.]", "", match["price"]))) > MAX_VALUE:
        raise Refusal(f"A price can be {MAX_VALUE:,} at most.")
    return match["name"], price


class KitForm(Form):
    in_kit = forms.BooleanField(required=False)
