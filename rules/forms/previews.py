"""The two steps of an import: a paste or an upload, and then the choices made in its preview."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, Generic, TypeVar

from django import forms
from django.core import signing

from rules.engine import tables
from rules.engine.errors import Refusal
from rules.fields import refusal_as_invalid
from rules.importers import MAX_BYTES, TableDraft, decode, read_tables
from rules.importers.draft import MAX_NAME
from rules.importers.source import one_line

Found = TypeVar("Found")


class SourceForm(forms.Form, Generic[Found]):
    """Once it is valid, `found` is what its text holds.

    Nothing is kept on the server between the steps. The preview carries the text `sealed`, since a
    browser would alter its line ends and control characters, and what is saved must be what was
    shown.
    """

    text = forms.CharField(required=False, strip=False)
    file = forms.FileField(required=False, allow_empty_file=True)
    previewed = forms.CharField(required=False)

    found: Found

    def __init__(self, data: Any, files: Any, read: Callable[[str, str], Found]) -> None:
        super().__init__(data, files if data is not None else None)
        self.read, self.sealed = read, ""
        self.typed: str = self.data.get("text", "")

    @property
    def choices(self) -> Any:
        """What to bind the preview's form to: nothing, until the preview has been seen."""
        return self.data if self.data.get("previewed") else None

    def clean(self) -> None:
        if not self.errors:
            with refusal_as_invalid():
                text, name = self._source()
                self.found = self.read(text, name)
            self.typed, self.sealed = text, signing.dumps([text, name], compress=True)

    def _source(self) -> tuple[str, str]:
        given = self.cleaned_data
        if given["previewed"]:
            try:
                text, name = signing.loads(given["previewed"])
            except signing.BadSignature:
                raise Refusal("That preview is out of date. Paste or upload it again.") from None
            return text, name
        if upload := given["file"]:
            return decode(upload.read(MAX_BYTES + 1)), PurePath(upload.name).stem
        # The browser adds a byte to each line, which must not count against the limit.
        return given["text"].replace("\r\n", "\n"), ""


def table_source(data: Any, files: Any) -> SourceForm[list[TableDraft]]:
    return SourceForm(data, files, lambda text, name: read_tables(text, name=name))


@dataclass(frozen=True)
class Offer:
    """A draft in the preview, with its fields. A lone draft needs no picking."""

    draft: TableDraft
    name: forms.BoundField
    pick: forms.BoundField | None
    fix: forms.BoundField | None


class DraftsForm(forms.Form):
    """Which of the drafts to keep, under what names and with which dice."""

    everything = forms.BooleanField(required=False)

    def __init__(self, data: Any, drafts: list[TableDraft]) -> None:
        super().__init__(data, label_suffix="")
        self.drafts = drafts
        for n, draft in enumerate(drafts):
            self.fields[f"name{n}"] = forms.CharField(
                label="Name", initial=draft.name, max_length=MAX_NAME, required=False
            )
            if len(drafts) > 1:
                self.fields[f"pick{n}"] = forms.BooleanField(label=draft.name, required=False)
            if draft.suggested_dice:
                label = f"Roll it with {draft.suggested_dice}"
                self.fields[f"fix{n}"] = forms.BooleanField(label=label, required=False)

    def offers(self) -> Iterator[Offer]:
        for n, draft in enumerate(self.drafts):
            pick, fix = (
                self[key] if key in self.fields else None for key in (f"pick{n}", f"fix{n}")
            )
            yield Offer(draft, self[f"name{n}"], pick, fix)

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError("Nothing was saved. See what is marked below.")
        if not self.picked():
            raise forms.ValidationError("Tick the tables that you want.")

    def picked(self) -> list[tables.RollTable]:
        given = self.cleaned_data
        return [
            replace(
                draft,
                name=one_line(given[f"name{n}"]) or draft.name,
                dice=draft.suggested_dice if given.get(f"fix{n}") else draft.dice,
            ).table
            for n, draft in enumerate(self.drafts)
            if given["everything"] or given.get(f"pick{n}", True)
        ]
