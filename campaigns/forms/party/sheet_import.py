from dataclasses import replace
from typing import Any

from django import forms

from campaigns.forms.base import Form
from rules.engine.party import MAX_VALUE, ItemKind
from rules.engine.party.sheet import MAX_SLOTS
from rules.fields import choices
from rules.importers.party.gear import MAX_USES, ItemDraft
from rules.importers.party.gear_list import USUAL_CAPACITY
from rules.importers.party.kettlewright import MAX_NAME, CharacterDraft


class GearListForm(Form):
    text = forms.CharField(label="The list", required=False, strip=False)


class KindForm(forms.Form):
    """Our guess at an item's kind, and the one number that each kind needs."""

    kind = forms.ChoiceField(choices=choices(ItemKind))
    uses = forms.IntegerField(min_value=0, max_value=MAX_USES, required=False)
    value = forms.IntegerField(min_value=0, max_value=MAX_VALUE, required=False)
    capacity = forms.IntegerField(label="Holds", min_value=1, max_value=MAX_SLOTS, required=False)

    def __init__(self, data: Any, sheet: CharacterDraft, index: int) -> None:
        self.item = item = sheet.items[index]
        self.container = None if item.inside is None else sheet.items[item.inside]
        self.is_packed = any(other.inside == index for other in sheet.items)
        initial = {
            "kind": item.kind,
            "uses": item.uses if item.max_uses else 1,
            "value": item.value,
            "capacity": item.capacity or USUAL_CAPACITY,
        }
        super().__init__(data, initial=initial, prefix=f"item{index}", label_suffix="")

    def clean_kind(self) -> str:
        kind: str = self.cleaned_data["kind"]
        if self.is_packed and kind != ItemKind.CONTAINER:
            raise forms.ValidationError("It has things in it, so it must stay a container.")
        return kind

    def corrected(self) -> ItemDraft:
        item = self.item
        given = dict(self.initial)
        given |= {key: n for key, n in self.cleaned_data.items() if n is not None}
        if given["kind"] != item.kind:
            # What was guessed along with the kind goes with it.
            item = ItemDraft(item.name, given["kind"], item.size, notes=item.notes)
            item = replace(item, in_stash=self.item.in_stash, inside=self.item.inside)
            item = replace(
                item, damage=self.item.damage, armor=self.item.armor, blast=self.item.blast
            )
        if item.kind == ItemKind.CONSUMABLE:
            return replace(item, uses=given["uses"], max_uses=max(given["uses"], item.max_uses, 1))
        if item.kind == ItemKind.CONTAINER:
            return replace(item, capacity=given["capacity"], size=max(item.size, 1))
        return replace(item, value=given["value"]) if item.kind == ItemKind.TREASURE else item


class CharacterPreviewForm(Form):
    name = forms.CharField(max_length=MAX_NAME)

    def __init__(self, data: Any, draft: CharacterDraft) -> None:
        super().__init__(data, initial={"name": draft.name})
        self.draft = draft
        self.kinds = [KindForm(data, draft, n) for n in range(len(draft.items))]

    def clean(self) -> None:
        if wrong := next((form for form in self.kinds if not form.is_valid()), None):
            raise forms.ValidationError(f"Nothing was saved. See {wrong.item.name}, below.")

    def arguments(self) -> dict[str, Any]:
        items = tuple(form.corrected() for form in self.kinds)
        return {"draft": replace(self.draft, name=self.cleaned_data["name"], items=items)}
