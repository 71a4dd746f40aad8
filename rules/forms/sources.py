"""The first step of an import: a paste or an upload, and what it is read as."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, Generic, TypeVar

from django import forms
from django.contrib.auth.models import User
from django.core import signing

from rules.engine.errors import Refusal
from rules.engine.library import tables
from rules.engine.library.links import key
from rules.fields import refusal_as_invalid
from rules.forms import preview_choices
from rules.importers import MAX_BYTES, TableDraft, decode, read_tables
from rules.models import Table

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
        return self.data if self.data.get("previewed") and "again" not in self.data else None

    def clean(self) -> None:
        if not self.errors:
            with refusal_as_invalid():
                text, name = self._source()
                self.found = self.read(text, name)
            self.sealed = signing.dumps([text, name], compress=True)
            self.typed = text if self.cleaned_data["file"] else self.typed or text

    def _source(self) -> tuple[str, str]:
        given = self.cleaned_data
        if given["previewed"] and "again" not in self.data:
            try:
                text, name = signing.loads(given["previewed"])
            except signing.BadSignature:
                raise Refusal("That preview is out of date. Paste or upload it again.") from None
            return text, name
        if upload := given["file"]:
            return decode(upload.read(MAX_BYTES + 1)), PurePath(upload.name).stem
        # The browser adds a byte to each line, which must not count against the limit.
        return given["text"].replace("\r\n", "\n"), ""


class TableSource(SourceForm[list[TableDraft]]):
    """Read as the GM has corrected it. A correction that leaves no table is a `problem`.

    With no owner, the tables are for the shared library.
    """

    def __init__(self, data: Any, files: Any, owner: User | None) -> None:
        super().__init__(data, files, self._read)
        self.owner, self.problem = owner, ""
        self.earlier: Any = {} if self.files.get("file") else self.data
        self.answers = preview_choices.answers(self.earlier)
        pressed = data.getlist("correct") if hasattr(data, "getlist") else []
        self.corrections = dict(each.partition("=")[::2] for each in pressed if each)

    @property
    def choices(self) -> Any:
        return None if self.corrections or "look" in self.data else super().choices

    @property
    def carried(self) -> list[tuple[str, str]]:
        return preview_choices.fields(self.earlier)

    @property
    def answered(self) -> str:
        return json.dumps(self.answers)

    def clashes(self, table: tables.RollTable) -> bool:
        """Whether the owner has a different table of this name."""
        namesakes = (each.value() for each in self._kept.get(key(table.name), []))
        return any(_content(each) != _content(table) for each in namesakes)

    @cached_property
    def _kept(self) -> dict[str, list[Table]]:
        kept: dict[str, list[Table]] = {}
        for table in Table.objects.filter(owner=self.owner):
            kept.setdefault(key(table.name), []).append(table)
        return kept

    def _read(self, text: str, name: str) -> list[TableDraft]:
        known = [each.name for kept in self._kept.values() for each in kept]
        known += Table.objects.filter(owner=None).values_list("name", flat=True)
        earlier = self.answers
        if self.corrections:
            try:
                self.answers = earlier | self.corrections
                return read_tables(text, name=name, answers=self.answers, known=known)
            except Refusal as refusal:
                self.problem = f"It cannot be read that way, so it is as it was. {refusal}"
        if earlier:
            with suppress(Refusal):
                self.answers = earlier
                return read_tables(text, name=name, answers=earlier, known=known)
        self.answers = {}
        return read_tables(text, name=name, known=known)


def _content(table: tables.RollTable) -> object:
    return table.dice, {replace(row, creatures=()) for row in table.rows}
