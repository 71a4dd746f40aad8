from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms.base import EditForm, Form
from campaigns.forms.party.items import GearForm
from campaigns.models import Campaign
from campaigns.presenters.player import Tabletop
from rules.engine.expedition import breather
from rules.engine.party import MAX_VALUE, ItemKind, Party, Wear, packs

_GONE = {"invalid_choice": "One of these is no longer there. Look again."}


class _Ticks(forms.TypedMultipleChoiceField):
    def __init__(self, label: str) -> None:
        widget = forms.CheckboxSelectMultiple
        super().__init__(
            label=label, coerce=int, required=False, widget=widget, error_messages=_GONE
        )


class _PreviewedForm(Form):
    def offer(self, name: str, choices: Sequence[tuple[int, str]]) -> None:
        """All of them ticked, and out of sight if there are none."""
        self.set_choices(name, choices)
        self.initial[name] = [pk for pk, _ in choices]
        if not choices:
            self.fields[name].widget = forms.MultipleHiddenInput()

    def so_far(self, query: QueryDict) -> dict[str, Any]:
        """The choices as they stand. A redraw of the dialog sends those that were touched."""
        sent: Any = self.data if self.is_bound else query
        touched = {
            name: [each for each in sent.getlist(name) if each]
            if isinstance(field, _Ticks)
            else sent.get(name)
            for name, field in self.fields.items()
            if self.is_bound or name in sent
        }
        return {name: self.previewed(touched, name) for name in self.fields}


class SaleForm(_PreviewedForm):
    item_ids = _Ticks("Sell")
    character_ids = _Ticks("A share for")
    kept = forms.IntegerField(
        label="Keep in the purse", min_value=0, max_value=MAX_VALUE, initial=0
    )
    with_purse = forms.BooleanField(required=False)

    def __init__(self, data: Any, table: Tabletop, purse: int) -> None:
        super().__init__(data)
        party = table.party
        treasure = (item for item in breather.within_reach(party) if item.kind == ItemKind.TREASURE)
        self.offer(
            "item_ids", [(item.id, f"{party.describe(item)}: {item.worth}") for item in treasure]
        )
        self.offer("character_ids", [(card.id, card.name) for card in table.heroes])
        self.fields["with_purse"].label = f"Share out the purse’s {purse} too"
        if not purse:
            self.fields["with_purse"].widget = forms.HiddenInput()


class DaysForm(_PreviewedForm):
    days = forms.IntegerField(min_value=1, max_value=3650, initial=7)
    upkeep = forms.IntegerField(label="Upkeep a day, each", min_value=0, max_value=9999)
    repair_ids = _Ticks("Repair")
    chip_in = forms.BooleanField(
        label="If the purse is short, everyone chips in", required=False, initial=True
    )

    def __init__(self, data: Any, party: Party, upkeep: int) -> None:
        super().__init__(data, initial={"upkeep": upkeep})
        worn = (item for item in breather.within_reach(party) if item.wear != Wear.SOUND)
        self.offer(
            "repair_ids", [(item.id, f"{party.describe(item)} ({item.wear})") for item in worn]
        )


class RestockForm(_PreviewedForm):
    character_ids = _Ticks("Restock")
    from_purse = forms.BooleanField(label="The purse pays", required=False)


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


class MovesForm(Form):
    """`moves` has those made so far, as "12:4,15:stash". `picked` and `to` add to them."""

    moves = forms.RegexField(r"^([0-9]{1,15}:\w{1,15}(,|$))*$", max_length=60_000, required=False)
    picked = forms.TypedMultipleChoiceField(coerce=int, required=False)
    to = forms.CharField(required=False)

    def __init__(self, data: Any, party: Party) -> None:
        super().__init__(data)
        self.party = party
        self.set_choices("picked", [(pk, pk) for pk in party.items])

    def staged(self) -> packs.Moves:
        """Less any that another person's change has made impossible."""
        self.full_clean()
        given = self.cleaned_data
        pairs = [each.split(":") for each in given.get("moves", "").split(",") if each]
        pairs += [(pk, given["to"]) for pk in given.get("picked", ()) if given.get("to")]
        places: dict[str, int | str] = {str(each.id): each.id for each in self.party.company}
        places |= {to: to for to in (packs.STASHED, packs.HAULED, packs.LEFT)}
        moves = {
            int(pk): places[to] for pk, to in pairs if to in places and int(pk) in self.party.items
        }
        return {
            pk: to
            for pk, to in moves.items()
            if to != self._place(pk) or self._was_packed(pk, moves)
        }

    def _place(self, item_id: int) -> int | str:
        item = self.party.items[item_id]
        carrier = self.party.carrier(item)
        return carrier.id if carrier else packs.HAULED if item.heavy else packs.STASHED

    def _was_packed(self, item_id: int, moves: packs.Moves) -> bool:
        """Its container is going elsewhere, so it must be taken out to stay."""
        return self.party.items[item_id].container_id in moves

    def clean(self) -> None:
        if self.cleaned_data.get("picked") and not self.cleaned_data.get("to"):
            raise forms.ValidationError(
                "Some things are ticked. Say where they go, or untick them."
            )

    def arguments(self) -> dict[str, Any]:
        return {"moves": self.staged()}
