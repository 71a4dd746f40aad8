from typing import Any

from django import forms

from campaigns.actions.party.items import MARKS
from campaigns.forms.base import ActionForm, EditForm, Form, lines
from campaigns.models import Campaign, Item, wares
from rules.engine.party import Holder, Wear
from rules.engine.party.sheet import MAX_SLOTS
from rules.models.gear import ForSale, ItemTraits

_TRAITS = sorted((each.name for each in ItemTraits._meta.fields), key=lambda name: "is_" in name)
_OWN = ("heavy", "notes", "gm_notes")


class NewItemForm(ActionForm, forms.ModelForm[Item]):
    class Meta:
        model = Item
        fields = [*_TRAITS, *_OWN]
        widgets = {"notes": lines(2), "gm_notes": lines(2)}

    def arguments(self) -> dict[str, Any]:
        return {"rows": [self.instance]}


class ItemForm(EditForm, forms.ModelForm[Item]):
    class Meta(NewItemForm.Meta):
        fields = [*_TRAITS[:3], "wear", "uses", *_TRAITS[3:6], "worth", *_TRAITS[6:], *_OWN]

    def __init__(self, data: Any, item: Item, *, by_gm: bool) -> None:
        super().__init__(data, instance=item)
        # Until its first mishap, a treasure's worth is its value.
        if not (by_gm and item.hits):
            self.leave_out("worth")
        if not by_gm:
            # A change of kind would undo a mishap too.
            self.leave_out(
                "gm_notes", "wear", "heavy", *(["kind"] if item.wear != Wear.SOUND else [])
            )

    def clean_armor(self) -> int:
        return self.cleaned_data["armor"] or 0


class GearForm(Form):
    """A line of the admin's gear list, or of the `campaign`'s own."""

    gear = forms.ChoiceField(error_messages={"invalid_choice": "That is no longer on the list."})

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lines = {wares.code(line): line for line in wares.catalogue(campaign)}
        self.set_choices("gear", self.lines.items())

    def clean_gear(self) -> ForSale:
        return self.lines[self.cleaned_data["gear"]]

    def arguments(self) -> dict[str, Any]:
        return {"rows": [Item(**self.cleaned_data["gear"].traits())]}


class MoveForm(Form):
    character = forms.IntegerField(required=False)
    container = forms.IntegerField(required=False)
    offset = forms.IntegerField(min_value=0, max_value=MAX_SLOTS)

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {"holder": Holder(given["character"], given["container"]), "offset": given["offset"]}


class HandOverForm(Form):
    character_id = forms.IntegerField(label="Character", min_value=1, max_value=2**63 - 1)


class MarkForm(Form):
    name = forms.ChoiceField(choices=[(name, name) for name in MARKS])
    on = forms.BooleanField(required=False)


class MishapForm(Form):
    note = forms.CharField(max_length=300, required=False)
