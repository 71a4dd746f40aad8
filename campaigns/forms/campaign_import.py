from django import forms

from campaigns import transfer
from campaigns.forms.base import Form


class ImportForm(Form):
    file = forms.FileField(
        label="The campaign’s file",
        help_text="The .json or .json.gz file from Export in a campaign’s Settings. Up to 150 MB.",
        error_messages={"required": "Choose a file first."},
        widget=forms.FileInput(
            {"data-max-bytes": transfer.MAX_BYTES, "data-too-big": transfer.TOO_BIG}
        ),
    )

    def clean_file(self) -> bytes:
        upload = self.cleaned_data["file"]
        if upload.size > transfer.MAX_BYTES:
            raise forms.ValidationError(transfer.TOO_BIG)
        return bytes(upload.read())
