from typing import Any

from django import forms

from campaigns.forms.base import Form
from rules.engine.party import Party, packs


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
        places |= {to: to for to in packs.destinations(self.party)}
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
        return carrier.id if carrier else str(self.party.spot_of(item))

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
