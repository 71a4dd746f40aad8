from typing import Any

from django import forms
from django.utils.crypto import salted_hmac

from campaigns.forms.base import Form, IdField
from campaigns.presenters.player import Tabletop


def seat_token(data: Any, invite: str) -> str:
    """A phone's first post has no session yet, so only the form's key can tell its repeat."""
    key = data.get("key")
    if not key:
        return ""
    return salted_hmac("seat", f"{invite} {key}", algorithm="sha256").hexdigest()[:32]


class SeatForm(Form):
    """A character, a name for a new one, a key to roll one by, or else a seat to watch from."""

    character = IdField(required=False)
    name = forms.CharField(label="Name", max_length=60, required=False)
    roll = forms.UUIDField(required=False)

    def __init__(self, data: Any, table: Tabletop, own_id: int | None = None) -> None:
        super().__init__(data)
        self.names = {card.name.casefold() for card in table.cards if card.id != own_id}
        self.set_choices("character", [(card.id, card.name) for card in table.cards])

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" in self.data and not name:
            raise forms.ValidationError("Give your character a name.")
        if name.casefold() in self.names:
            raise forms.ValidationError(f"{name} is here already. Tap their name above.")
        return name


class AnswerForm(Form):
    """The request that a GM was shown."""

    character_id = forms.IntegerField(label="Character", required=False)
