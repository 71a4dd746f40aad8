from typing import Any, TypeVar

from django import forms

from campaigns.forms.base import ActionForm, FacesField, Form
from campaigns.models import Expedition, Step
from campaigns.models.expedition import MAX_DISTANCE, Heading
from rules.engine.procedures import Dial, Procedure

_AnyForm = TypeVar("_AnyForm", bound=ActionForm)


def rolling(form: _AnyForm, procedure: Procedure) -> _AnyForm:
    """The form, with its typed dice read as this procedure's."""
    for field in form.fields.values():
        if isinstance(field, FacesField):
            field.read = procedure.read_typed
    return form


class CallForm(Form):
    faces = FacesField()


class DialsForm(Form):
    """A field for each number that the procedure keeps."""

    def __init__(self, data: Any, procedure: Procedure) -> None:
        super().__init__(data, initial=dict(procedure.settings))
        dials = {each.name: each for each in procedure.dials}
        self.fields |= {name: _field(dials[name]) for name in procedure.memory}


def _field(dial: Dial) -> forms.Field:
    if isinstance(dial.values, range):
        low, high = dial.values[0], dial.values[-1]
        return forms.IntegerField(label=dial.label, min_value=low, max_value=high)
    return forms.TypedChoiceField(label=dial.label, coerce=int, choices=list(dial.values.items()))


class SwitchForm(Form):
    name = forms.CharField(max_length=100)
    on = forms.BooleanField(required=False)


class HeadingForm(Form):
    heading = forms.TypedChoiceField(
        label="The party is", coerce=int, choices=Heading.choices, widget=forms.RadioSelect
    )


class DistanceForm(HeadingForm):
    turns = forms.IntegerField(
        label="Turns from safety",
        min_value=0,
        max_value=MAX_DISTANCE,
        required=False,
    )

    field_order = ["turns"]

    def __init__(self, data: Any, expedition: Expedition | None) -> None:
        now = expedition.from_safety if expedition else None
        heading = expedition.heading if expedition and now is not None else Heading.OUT
        super().__init__(data, initial={"turns": now, "heading": heading})
        if expedition and expedition.pace == Step.WATCH:
            self.fields["turns"].label = "Watches from safety"
