from typing import Any

from django import forms

from campaigns.forms.base import ActionForm, EditForm, FacesField, Form, lines
from campaigns.models import Clock, Crew
from rules.engine.crew import CrewRules, Fallout, Magnitude
from rules.models import CrewRuleset, Operation

PUBLIC = "Players see it."


class FoundForm(ActionForm, forms.ModelForm[Crew]):
    class Meta:
        model = Crew
        fields = ["name", "tier", "friction", "entropy"]
        help_texts = {"name": PUBLIC}


class CorrectForm(EditForm, FoundForm):
    reason = forms.CharField(max_length=200, help_text="For the ledger. Only GMs see it.")

    class Meta(FoundForm.Meta):
        fields = [*FoundForm.Meta.fields, "remainder"]
        labels = {"remainder": "Left-over Friction"}
        help_texts = {"name": PUBLIC, "remainder": "The part that the next Score clears."}

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"reason": self.cleaned_data["reason"]}


class ColumnForm(Form):
    operation = forms.ModelChoiceField(
        Operation.objects.all(), label="Operation type", empty_label=None
    )


class StartScoreForm(ColumnForm):
    name = forms.CharField(label="Name", max_length=80, help_text=PUBLIC)

    field_order = ["name"]


class AddFrictionForm(Form):
    reason = forms.CharField(max_length=200, help_text=PUBLIC)
    amount = forms.IntegerField(label="Friction", min_value=1, max_value=20, initial=1)


class BurnForm(Form):
    complications = forms.CharField(
        max_length=4000,
        widget=lines(3),
        help_text="A line each, and each burns one point: something in the way, "
        "gear acting up, or someone wanting something. Players see them.",
    )

    def clean_complications(self) -> list[str]:
        typed = self.cleaned_data["complications"].splitlines()
        return [line.strip() for line in typed if line.strip()]


class EndScoreForm(Form):
    magnitude = forms.TypedChoiceField(
        coerce=Magnitude, widget=forms.RadioSelect, initial=Magnitude.NOTICEABLE
    )
    illegal = forms.BooleanField(label="Broke a law or an agreement (+1)", required=False)
    unsafe = forms.BooleanField(label="Used unsafe equipment or supplies (+1)", required=False)
    embarrassing = forms.BooleanField(label="Embarrassed a major power (+1)", required=False)
    reduction = forms.TypedChoiceField(
        label="Kept quiet, authorized or cleaned up",
        coerce=int,
        choices=[(0, "No"), (1, "−1"), (2, "−2")],
        initial=0,
    )

    def __init__(self, data: Any, rules: CrewRules, worn_gear: str) -> None:
        super().__init__(data)
        meanings = {field.name: field.help_text for field in CrewRuleset._meta.fields}
        sizes = [
            (size.value, f"{size.title()} (+{getattr(rules, size)}). {meanings[size]}")
            for size in Magnitude
        ]
        self.set_choices("magnitude", sizes)
        self.fields["unsafe"].help_text = worn_gear

    def arguments(self) -> dict[str, Any]:
        return {"fallout": Fallout(**self.cleaned_data)}


class EndDowntimeForm(Form):
    operation = forms.ModelChoiceField(
        Operation.objects.all(),
        label="Operation type for the Friction event",
        required=False,
        empty_label="The coming Score’s type",
    )
    faces = FacesField(help_text="Leave it empty, and Grindstone rolls.")


class RestructureForm(Form):
    how = forms.CharField(
        label="How", max_length=200, help_text=f"Clearing a debt, a new home, an overhaul. {PUBLIC}"
    )
    amount = forms.IntegerField(label="Entropy removed", min_value=1, max_value=99, initial=1)


class RelocateForm(Form):
    where = forms.CharField(label="Where to", max_length=200, help_text=PUBLIC)


class BurnOutForm(Form):
    how = forms.ChoiceField(
        label="How it ends",
        choices=[(each, each) for each in ("It breaks up", "It is taken over", "It is wiped out")],
    )


class NewClockForm(ActionForm, forms.ModelForm[Clock]):
    class Meta:
        model = Clock
        fields = ["name", "segments", "filled", "reward", "major", "private"]
        help_texts = {"name": "Players see it, unless the clock is yours alone."}

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("filled", 0) > self.cleaned_data.get("segments", 12):
            self.add_error("filled", "That is more than the clock has segments.")


class ClockForm(EditForm, NewClockForm):
    pass


class TickForm(Form):
    by = forms.IntegerField(min_value=-1, max_value=1)


class BoonForm(Form):
    text = forms.CharField(label="The boon", max_length=200, help_text=PUBLIC)
