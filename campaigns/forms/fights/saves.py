from typing import Any

from django import forms

from campaigns.forms.base import Form
from campaigns.models import Campaign
from campaigns.models.characters import SAVES
from campaigns.presenters.party.cards import Card
from rules.engine import dice
from rules.fields import refusal_as_invalid


class _DiceField(forms.CharField):
    def clean(self, value: Any) -> str:
        with refusal_as_invalid():
            return str(dice.parse(super().clean(value)))


class AnswerForm(Form):
    die = forms.IntegerField(label="The d20", required=False, min_value=1, max_value=20)


class SaveForm(AnswerForm):
    field = forms.ChoiceField(choices=[(save, save) for save in SAVES])


class DiceForm(Form):
    QUICK = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")

    expression = _DiceField(
        label="Dice",
        widget=forms.TextInput(
            {"placeholder": "2d6+1", "autocapitalize": "none", "autocomplete": "off"}
        ),
    )
    secret = forms.BooleanField(label="Only I see it", required=False)

    def __init__(self, data: Any) -> None:
        # A button for one die stands in for the field.
        if data and data.get("quick"):
            data = {"expression": data["quick"], "secret": data.get("secret")}
        super().__init__(data)


class _GroupForm(Form):
    character_ids = forms.TypedMultipleChoiceField(
        label="Who",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one of them."},
    )

    def __init__(self, data: Any, campaign: Campaign, party: tuple[Card, ...]) -> None:
        super().__init__(data)
        self.set_choices("character_ids", [(card.id, card.name) for card in party])
        self.saves = list(zip(SAVES, campaign.save_names, strict=True))


class CallForm(_GroupForm):
    field = forms.ChoiceField(label="Save", widget=forms.RadioSelect, initial=SAVES[1])
    against = forms.CharField(max_length=200, required=False, help_text="Players see it.")

    def __init__(self, data: Any, campaign: Campaign, party: tuple[Card, ...]) -> None:
        super().__init__(data, campaign, party)
        self.set_choices("field", self.saves)
        self.initial["character_ids"] = [card.id for card in party]


class HarmForm(_GroupForm):
    damage = _DiceField(initial="d6", help_text="Dice, rolled for each, or a number.")
    source = forms.CharField(
        label="From",
        max_length=200,
        required=False,
        widget=forms.TextInput({"placeholder": "The pit"}),
        help_text="Players see it.",
    )
    avoid = forms.ChoiceField(label="A save avoids it", required=False)
    goes_to = forms.ChoiceField(label="It comes off", initial="guard")

    def __init__(self, data: Any, campaign: Campaign, party: tuple[Card, ...]) -> None:
        super().__init__(data, campaign, party)
        first = campaign.save_names[0]
        self.set_choices("avoid", [("", "No save"), *self.saves])
        self.set_choices(
            "goes_to",
            [
                ("guard", f"Guard, then {first}, ignoring armor"),
                ("armor", f"Armor, Guard, then {first}"),
                *((field, f"{name} alone") for field, name in self.saves),
            ],
        )
