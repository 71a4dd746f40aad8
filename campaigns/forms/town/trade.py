from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms.base import EditForm, Form
from campaigns.forms.party.items import GearForm
from campaigns.models import Campaign
from campaigns.models.restocking import Refill
from campaigns.presenters.player import Tabletop
from rules.engine.party import MAX_VALUE, ItemKind, Party, Wear

_GONE = {"invalid_choice": "One of these is no longer there. Look again."}


class _Ticks(forms.TypedMultipleChoiceField):
    def __init__(self, label: str) -> None:
        widget = forms.CheckboxSelectMultiple
        super().__init__(
            label=label, coerce=int, required=False, widget=widget, error_messages=_GONE
        )


class _TicksForm(Form):
    def offer(self, name: str, choices: Sequence[tuple[int, str]]) -> None:
        """All of them ticked, and out of sight if there are none."""
        self.set_choices(name, choices)
        self.initial[name] = [pk for pk, _ in choices]
        if not choices:
            self.fields[name].widget = forms.MultipleHiddenInput()


class SaleForm(_TicksForm):
    item_ids = _Ticks("Sell")
    character_ids = _Ticks("A share for")
    kept = forms.IntegerField(
        label="Keep in the purse", min_value=0, max_value=MAX_VALUE, initial=0
    )
    with_purse = forms.BooleanField(required=False)

    def __init__(self, data: Any, table: Tabletop, purse: int) -> None:
        super().__init__(data)
        party = table.party
        treasure = (item for item in party.within_reach if item.kind == ItemKind.TREASURE)
        self.offer(
            "item_ids", [(item.id, f"{party.describe(item)}: {item.worth}") for item in treasure]
        )
        self.offer("character_ids", [(card.id, card.name) for card in table.heroes])
        self.fields["with_purse"].label = f"Share out the purse’s {purse} too"
        # With nothing to sell, the purse is all that there is to share.
        self.initial["with_purse"] = bool(purse) and not self.initial["item_ids"]
        if not purse:
            self.fields["with_purse"].widget = forms.HiddenInput()


class DaysForm(_TicksForm):
    days = forms.IntegerField(min_value=1, max_value=3650, initial=7)
    upkeep = forms.IntegerField(label="Upkeep a day, each", min_value=0, max_value=9999)
    repair_ids = _Ticks("Repair")
    chip_in = forms.BooleanField(
        label="If the purse is short, everyone chips in", required=False, initial=True
    )

    def __init__(self, data: Any, party: Party, upkeep: int) -> None:
        super().__init__(data, initial={"upkeep": upkeep})
        worn = (item for item in party.within_reach if item.wear != Wear.SOUND)
        self.offer(
            "repair_ids", [(item.id, f"{party.describe(item)} ({item.wear})") for item in worn]
        )


class RestockForm(_TicksForm):
    item_ids = _Ticks("Restock")
    from_purse = forms.BooleanField(label="The purse pays for everyone", required=False)

    def __init__(self, data: Any, party: Party, wanted: Sequence[Refill]) -> None:
        super().__init__(data)
        lines = (
            (item.pk, f"{party.characters[who].name}’s {item}: {cost}")
            for item, who, cost in wanted
            if who in party.characters
        )
        self.offer("item_ids", list(lines))


class PayerForm(Form):
    from_purse = forms.BooleanField(required=False)


class BuyForm(GearForm, PayerForm):
    def clean_gear(self) -> Any:
        if not (line := super().clean_gear()).price:
            raise forms.ValidationError("That has no price.")
        return line

    def arguments(self) -> dict[str, Any]:
        return {"line": self.cleaned_data["gear"], "from_purse": self.cleaned_data["from_purse"]}


class PurseForm(EditForm, forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = ["purse", "owed"]
        labels = {"purse": "In the purse", "owed": "The party owes"}
