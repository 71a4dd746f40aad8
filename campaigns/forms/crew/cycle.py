from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.forms.base import ActionForm, EditForm, FacesField, Form, lines
from campaigns.forms.campaigns import NamesField
from campaigns.forms.crew.factions import faction_field
from campaigns.models import Campaign, Clock, Crew
from campaigns.models.scores import operations
from campaigns.presenters.crew.factions import Dealings, FactionView
from campaigns.presenters.crew.scores import MemberView
from rules.engine.crew import stress
from rules.engine.crew.score import PRESETS, STATED_EFFECTS, Position
from rules.fields import choices
from rules.models import Operation

_PUBLIC = "Players see it."


class FoundForm(ActionForm, forms.ModelForm[Crew]):
    class Meta:
        model = Crew
        fields = ["name", "tier", "friction", "entropy"]
        help_texts = {"name": _PUBLIC}


class NewCrewForm(FoundForm):
    preset = forms.ChoiceField(label="Actions", required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        offered = {
            name: f"{name}: {', '.join(names.split()[:3])}…" for name, names in PRESETS.items()
        }
        used = next((n for n in PRESETS if PRESETS[n].split() == campaign.action_names), "")
        own = {} if used else {"": f"As they are: {', '.join(campaign.action_names[:3])}…"}
        self.set_choices("preset", (own | offered).items())
        self.initial["preset"] = used
        self.fields["preset"].help_text = "Ratings keep their places. Settings can rename them."


class OptionsForm(EditForm, forms.ModelForm[Crew]):
    attribute_names = NamesField(3, label="Attributes")

    class Meta:
        model = Crew
        fields = ["plays_scores", "attribute_names"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[
            "attribute_names"
        ].help_text += " Each is four Actions, in order. Players see them."


class CorrectForm(EditForm, FoundForm):
    reason = forms.CharField(max_length=200, help_text="For the ledger. Only GMs see it.")

    class Meta(FoundForm.Meta):
        fields = [*FoundForm.Meta.fields, "remainder"]
        labels = {"remainder": "Left-over Friction"}
        help_texts = {"name": _PUBLIC, "remainder": "The part that the next Score clears."}

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"reason": self.cleaned_data["reason"]}


class _ByTheTable(Form):
    """Offers the operation types of the table that the campaign plays by."""

    def __init__(self, *args: Any, campaign: Campaign | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if campaign:
            self.fields["operation"].queryset = operations(campaign)  # type: ignore[attr-defined]


class ColumnForm(_ByTheTable):
    operation = forms.ModelChoiceField(
        Operation.objects.all(), label="Operation type", empty_label=None
    )


class StartScoreForm(ColumnForm):
    name = forms.CharField(
        label="Name", max_length=80, required=False, help_text=f"Or leave it to its type. {_PUBLIC}"
    )

    field_order = ["name"]

    def __init__(self, *args: Any, dealings: Dealings, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if dealings.factions:
            self.fields["target_id"] = faction_field("Its target", dealings.factions)
            self.fields["patron_id"] = faction_field("Its patron", dealings.factions)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("target_id") and given["target_id"] == given.get("patron_id"):
            self.add_error("patron_id", "That is the target.")

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return given | {"name": given["name"] or f"The {given['operation']} Job"}


class StakesForm(Form):
    position = forms.ChoiceField(choices=choices(Position), required=False)
    effect = forms.ChoiceField(choices=choices(STATED_EFFECTS), required=False)


class AddFrictionForm(Form):
    reason = forms.CharField(max_length=200, help_text=_PUBLIC)
    amount = forms.IntegerField(label="Friction", min_value=1, max_value=20, initial=1)

    def __init__(self, data: Any, dealings: Dealings) -> None:
        super().__init__(data)
        if dealings.factions:
            self.fields["source_id"] = faction_field(
                "From", dealings.factions, "The Score’s target"
            )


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


def ticked(form: Form, start: str) -> list[int]:
    """The ids that follow `start` in the names of the boxes that are ticked."""
    names = (name for name, is_on in form.cleaned_data.items() if is_on)
    return [int(name.removeprefix(start)) for name in names if name.startswith(start)]


class EndDowntimeForm(_ByTheTable):
    operation = forms.ModelChoiceField(
        Operation.objects.all(),
        label="Operation type for the Friction event",
        required=False,
        empty_label="The coming Score’s type",
    )
    faces = FacesField(help_text="Leave it empty, and Grindstone rolls.")

    def __init__(
        self,
        *args: Any,
        craving: Sequence[MemberView] = (),
        allies: Sequence[FactionView] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        if allies:
            self.fields["ally_id"] = faction_field(
                "An ally expected concessions: −1 status", allies
            )
            self.initial["ally_id"] = max(allies, key=lambda each: each.status).id
        for who in craving:
            label = f"{who.name} skipped their vice: {len(who.traumas)} stress"
            if stress.mark(who.stress, len(who.traumas), who.boxes).trauma:
                label += ", and so a trauma"
            self.fields[f"craving{who.id}"] = forms.BooleanField(label=label, required=False)

    def arguments(self) -> dict[str, Any]:
        given = {name: self.cleaned_data[name] for name in self.base_fields}
        return given | {
            "craving": ticked(self, "craving"),
            "ally_id": self.cleaned_data.get("ally_id"),
        }


class RestructureForm(Form):
    how = forms.CharField(
        label="How",
        max_length=200,
        help_text=f"Clearing a debt, a new home, an overhaul. {_PUBLIC}",
    )
    amount = forms.IntegerField(label="Entropy removed", min_value=1, max_value=99, initial=1)


class RelocateForm(Form):
    where = forms.CharField(label="Where to", max_length=200, help_text=_PUBLIC)


class BurnOutForm(Form):
    how = forms.ChoiceField(
        label="How it ends",
        choices=[(each, each) for each in ("It breaks up", "It is taken over", "It is wiped out")],
    )


class NewClockForm(ActionForm, forms.ModelForm[Clock]):
    class Meta:
        model = Clock
        fields = ["name", "segments", "filled", "reward", "major", "private", "veiled"]
        help_texts = {"name": "Players see it, unless the clock is yours alone."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.for_score or self.instance.faction_id:
            self.leave_out("reward", "major")

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("filled", 0) > self.cleaned_data.get("segments", 12):
            self.add_error("filled", "That is more than the clock has segments.")


class ClockForm(EditForm, NewClockForm):
    pass


class TickForm(Form):
    by = forms.IntegerField(min_value=-12, max_value=12)


class BoonForm(Form):
    text = forms.CharField(label="The boon", max_length=200, help_text=_PUBLIC)
