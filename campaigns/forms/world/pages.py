"""Writing, revealing and importing pages."""

from typing import Any

from django import forms

from campaigns.bulk import worker_process
from campaigns.forms.base import ActionForm, EditForm, Form, writing_area
from campaigns.models import Campaign, Character, Page
from campaigns.presenters.party.cards import Card
from rules.engine.world import writing
from rules.fields import refusal_as_invalid
from rules.importers.source import one_line
from rules.importers.world import notebook, uploads


class _TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser adds a character to each line, which must not count against the limit."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class _PageForm(ActionForm, forms.ModelForm[Page]):
    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])


class NewPageForm(_PageForm):
    class Meta:
        model = Page
        fields = ["name", "text", "tags", "tie", "tied_to", "pinned"]
        field_classes = {"text": _TextField}
        widgets = {
            "text": writing_area(10),
            "tags": forms.TextInput({"placeholder": "people, town"}),
        }
        help_texts = {
            "text": "Markdown. [[ makes a link, and > [!secret] starts a part for GMs alone."
        }

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        crew = Character.objects.filter(campaign=campaign, archived=False)
        self.fields["tied_to"] = forms.ModelChoiceField(
            crew, label="Of", required=False, empty_label="Nobody"
        )
        self.set_choices("tie", [("", "No tie"), *Page.Tie.choices])
        if not campaign.has_crew:
            self.leave_out("tie", "tied_to")

    def clean(self) -> None:
        super().clean()
        if bool(self.cleaned_data.get("tie")) != bool(self.cleaned_data.get("tied_to")):
            self.add_error("tie", "Choose both what they are and whose, or neither.")


class PageForm(EditForm, NewPageForm):
    pass


class NewPlayersPageForm(_PageForm):
    shared = forms.BooleanField(label="The whole party can read and edit it", required=False)

    class Meta:
        model = Page
        fields = ["name", "text"]
        field_classes = {"text": _TextField}
        widgets = {"text": writing_area(8)}
        help_texts = {"text": "Markdown. [[ makes a link. The GM can read every page."}

    def clean_text(self) -> str:
        if writing.secrets(text := self.cleaned_data["text"]):
            raise forms.ValidationError("[!secret], %% and <!-- would hide words from you too.")
        return str(text)


class PlayersPageForm(EditForm, NewPlayersPageForm):
    pass


class RevealForm(Form):
    readers = forms.TypedMultipleChoiceField(
        label="Only to the players of",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, cards: list[Card], page: Page) -> None:
        chosen = page.readers if page.audience == Page.Audience.CHOSEN else []
        super().__init__(data, initial={"readers": chosen})
        self.set_choices("readers", [(each.id, each.name) for each in cards])


class CreatureForm(Form):
    line = forms.CharField(required=False, max_length=2000)


class _Files(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> Any:
        one = super().clean
        return [one(each) for each in data or [None]]


class NotebookForm(Form):
    book = _FilesField(
        label="Markdown files, or a zip of an Obsidian folder",
        allow_empty_file=True,
        widget=_Files({"accept": ".md,.markdown,.txt,.zip,.png,.jpg,.jpeg,.webp"}),
        error_messages={"required": "Choose a file first."},
    )
    replace = forms.BooleanField(label="Replace the text of those pages", required=False)

    def clean_book(self) -> notebook.Notebook:
        given = self.cleaned_data["book"]
        if sum(each.size for each in given) > uploads.MAX_BYTES:
            raise forms.ValidationError("This is larger than 150 MB. Split it up.")
        with refusal_as_invalid():
            return worker_process.run(True, notebook.read, [(e.name, e.read()) for e in given])
