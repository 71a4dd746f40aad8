"""Forms here clean input and hand it to an action. None of them saves anything."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from rules.engine.merging import Rewrite
from rules.engine.roller import Faces, read_faces
from rules.fields import refusal_as_invalid


class ActionForm(forms.BaseForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def arguments(self) -> dict[str, Any]:
        """The action's keyword arguments."""
        return self.cleaned_data

    def previewed(self, chosen: Mapping[str, Any], name: str) -> Any:
        """A field's value in a form that is still being filled in, or failing that its default."""
        field = self.fields[name]
        with suppress(forms.ValidationError):
            if name in chosen:
                return field.clean(chosen[name])
        return field.clean(self[name].initial)

    def filled_in(self, touched: QueryDict) -> MultiValueDict[str, Any]:
        """What it would send now. A redraw of its dialog brings the fields that were touched."""
        sent = MultiValueDict[str, Any]()
        for field in self:
            shown = field.value() if isinstance(field.value(), list) else [field.value()]
            values = touched.getlist(field.html_name) if field.html_name in touched else shown
            given = (each for each in values if not (each is None or each is False or each == ""))
            if kept := list(map(str, given)):
                sent.setlist(field.html_name, kept)
        return sent

    def keep(self, *names: str) -> None:
        self.fields = {name: self.fields[name] for name in names}

    def leave_out(self, *names: str) -> None:
        self.keep(*(name for name in self.fields if name not in names))

    def set_choices(self, name: str, choices: Any) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]


class Form(ActionForm, forms.Form):
    pass


class EditForm(ActionForm):
    """Passes on only what was changed from what was shown.

    Otherwise a sheet that was open during a Grind would put the old Guard back when it is saved.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        self.fields[name].show_hidden_initial = True
        return super().__getitem__(name)

    def arguments(self) -> dict[str, Any]:
        return {name: self._edit(name) for name in self.changed_data}

    def _edit(self, name: str) -> Any:
        value, was = self.cleaned_data[name], self.data.get(self[name].html_initial_name)
        is_prose = isinstance(self.fields[name].widget, forms.Textarea) and isinstance(value, str)
        return Rewrite(value, was) if is_prose and was is not None else value


class FormToken(forms.Form):
    """What every post may carry, so that it applies only once."""

    key = forms.UUIDField(required=False)
    seen = forms.IntegerField(required=False)
    shown = forms.IntegerField(required=False)
    follow_up = forms.SlugField(required=False, max_length=50)


class FacesField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        # For d6. A form whose dice may be others puts its own reader here.
        self.read: Callable[[str], Faces] = read_faces
        widget = forms.TextInput(
            {"class": "typed-dice", "inputmode": "numeric", "autocomplete": "off"}
        )
        super().__init__(label="Dice rolled", required=False, widget=widget, **kwargs)

    def clean(self, value: Any) -> Faces:
        with refusal_as_invalid():
            return self.read(super().clean(value))


class IdField(forms.TypedChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)


def lines(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows})


def writing_area(rows: int) -> forms.Textarea:
    """For Markdown: `[[` offers links, and a picture can be added or pasted."""
    return forms.Textarea({"rows": rows, "data-writing": True})
