from typing import Any

from django import forms

from campaigns.bulk import worker_process
from campaigns.forms.base import Form, IdField
from campaigns.presenters.world.atlas import Node
from rules.fields import refusal_as_invalid
from rules.importers import pictures


class PictureForm(Form):
    picture = forms.FileField(
        label="A PNG, JPEG or WebP picture",
        widget=forms.FileInput({"accept": ",".join(pictures.SUFFIXES)}),
        error_messages={"required": "Choose a file first."},
    )

    def clean_picture(self) -> pictures.Prepared:
        upload = self.cleaned_data["picture"]
        with refusal_as_invalid():
            pictures.check_size(upload.size)
            return worker_process.run(True, pictures.prepare, upload.read())


class DisplayForm(Form):
    name = forms.CharField(required=False, max_length=25)


class PinForm(Form):
    """In thousandths of the picture's width and height."""

    place_id = IdField(label="The place")
    x = forms.IntegerField(min_value=0, max_value=1000, initial=500, widget=forms.HiddenInput)
    y = forms.IntegerField(min_value=0, max_value=1000, initial=500, widget=forms.HiddenInput)

    def __init__(self, data: Any, places: list[Node], point: dict[str, Any]) -> None:
        following = next((each.id for each in places if not each.pin), None)
        super().__init__(data, initial=point | {"place_id": following})
        self.set_choices("place_id", [(each.id, f"{each.key} · {each.name}") for each in places])
