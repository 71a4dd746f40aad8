from typing import Any

from django import forms

from campaigns.actions.items import MARKS
from campaigns.forms.base import ActionForm, EditForm, Form, lines
from campaigns.models import Item
from rules.engine.party import Holder, Wear
from rules.engine.sheet import MAX_SLOTS
from rules.models import Gear


class NewItemForm(ActionForm, forms.ModelForm[Item]):
    class Meta:
        model = Item
        fields = [
            "name",
            "kind",
            "size",
            "max_uses",
            "capacity",
            "value",
            "burn_minutes",
            "damage",
            "armor",
            "blast",
            "is_ration",
            "is_armor",
            "is_sack",
            "notes",
            "gm_notes",
        ]
        widgets = {"notes": lines(2), "gm_notes": lines(2)}

    def arguments(self) -> dict[str, Any]:
        return {"rows": [self.instance]}


class ItemForm(EditForm, forms.ModelForm[Item]):
    class Meta(NewItemForm.Meta):
        fields = [
            "name",
            "kind",
            "size",
            "wear",
            "uses",
            "max_uses",
            "capacity",
            "value",
            "worth",
            *NewItemForm.Meta.fields[6:],
        ]

    def __init__(self, data: Any, item: Item, *, by_gm: bool) -> None:
        super().__init__(data, instance=item)
        # Until its first mishap, a treasure's worth is its value.
        if not (by_gm and item.hits):
            self.leave_out("worth")
        if not by_gm:
            # A change of kind would undo a mishap too.
            self.leave_out("gm_notes", "wear", *(["kind"] if item.wear != Wear.SOUND else []))

    def clean_armor(self) -> int:
        return self.cleaned_data["armor"] or 0


class GearForm(Form):
    gear = forms.ModelChoiceField(Gear.objects.all())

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
    character_id = forms.IntegerField(label="Character", min_value=1)


class MarkForm(Form):
    name = forms.ChoiceField(choices=[(name, name) for name in MARKS])
    on = forms.BooleanField(required=False)


class MishapForm(Form):
    note = forms.CharField(max_length=300, required=False)
