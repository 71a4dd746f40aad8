"""The two steps of an import: a paste or an upload, and then the choices made in its preview."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, Generic, TypeVar

from django import forms
from django.contrib.auth.models import User
from django.core import signing

from rules.engine import tables
from rules.engine.errors import Refusal
from rules.engine.links import key
from rules.fields import refusal_as_invalid
from rules.forms import carrying
from rules.importers import MAX_BYTES, TableDraft, decode, naming, read_tables
from rules.importers.corrections import Question
from rules.importers.coverage import some
from rules.importers.draft import MAX_NAME
from rules.importers.source import one_line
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
    """Read as the GM has corrected it. A correction that leaves no table is a `problem`."""

    def __init__(self, data: Any, files: Any, owner: User | None) -> None:
        super().__init__(data, files, self._read)
        self.owner, self.problem = owner, ""
        self.earlier: Any = {} if self.files.get("file") else self.data
        self.answers = carrying.answers(self.earlier)
        pressed = data.getlist("correct") if hasattr(data, "getlist") else []
        self.corrections = dict(each.partition("=")[::2] for each in pressed if each)

    @property
    def choices(self) -> Any:
        return None if self.corrections or "look" in self.data else super().choices

    @property
    def carried(self) -> list[tuple[str, str]]:
        return carrying.fields(self.earlier)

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


def table_source(data: Any, files: Any, owner: User | None = None) -> TableSource:
    """With no owner, the tables are for the shared library."""
    return TableSource(data, files, owner)


@dataclass(frozen=True)
class Offer:
    """A draft in the preview, with its fields. A lone draft needs no picking."""

    draft: TableDraft
    name: forms.BoundField
    pick: forms.BoundField | None
    fix: forms.BoundField | None
    # The other tables of the file that its rows roll on.
    brings: str = ""
    is_corrected: bool = False

    @property
    def questions(self) -> list[Question]:
        return list({question.key: question for question in self.draft.questions}.values())

    @property
    def corrections(self) -> list[Question]:
        """The reading went from the whole text down to single lines, which are likelier wrong."""
        return [question for question in self.questions[::-1] if not question.stands_out]


class DraftsForm(forms.Form):
    """Which of the drafts to keep, under what names and with which dice."""

    everything = forms.BooleanField(required=False)

    def __init__(
        self, data: Any, drafts: list[TableDraft], source: TableSource | None = None
    ) -> None:
        self.source = source or table_source(None, None)
        carried = carrying.choices(self.source.earlier, [draft.name for draft in drafts])
        super().__init__(data, initial=carried, label_suffix="")
        self.drafts = drafts
        self.tables = [draft.table for draft in drafts]
        self.wished = [carried.get(f"name{n}", draft.name) for n, draft in enumerate(drafts)]
        self.names = naming.free_names(self.tables, self.wished, self.source.clashes)
        for n, draft in enumerate(drafts):
            self.initial[f"name{n}"] = self.names[n]
            self.fields[f"name{n}"] = forms.CharField(
                label="Name", max_length=MAX_NAME, required=False
            )
            if len(drafts) > 1:
                self.fields[f"pick{n}"] = forms.BooleanField(label=draft.name, required=False)
            if draft.suggested_dice:
                label = f"Roll it with {draft.suggested_dice}"
                self.fields[f"fix{n}"] = forms.BooleanField(label=label, required=False)

    @property
    def was(self) -> str:
        return json.dumps([draft.name for draft in self.drafts])

    def offers(self) -> Iterator[Offer]:
        own = {key(name) for name in self.names}
        for n, table in enumerate(naming.renamed(self.tables, self.names)):
            draft = replace(self.drafts[n], name=table.name, rows=table.rows)
            if table.name != self.wished[n] and not self.is_bound:
                draft = replace(draft, warnings=(*draft.warnings, _taken(self.wished[n])))
            pick, fix = self._optional(f"pick{n}"), self._optional(f"fix{n}")
            others = own - {key(table.name)}
            brings = some([name for name in naming.called(table.rows) if key(name) in others])
            is_corrected = any(each.key in self.source.answers for each in draft.questions)
            yield Offer(draft, self[f"name{n}"], pick, fix, brings, is_corrected)

    def clean(self) -> None:
        if not self.errors:
            self._check_names()
        if self.errors:
            raise forms.ValidationError("Nothing was saved. See what is marked below.")
        if not self.picked():
            raise forms.ValidationError("Tick the tables that you want.")

    def picked(self) -> list[tables.RollTable]:
        named = self._named()
        return [named[n] for n in self._ticked()]

    def to_save(self) -> list[tables.RollTable]:
        """Those picked, and then those that they call."""
        named = self._named()
        return [named[n] for n in naming.with_called(self.tables, self._ticked())]

    def _optional(self, name: str) -> forms.BoundField | None:
        return self[name] if name in self.fields else None

    def _ticked(self) -> list[int]:
        given = self.cleaned_data
        places = range(len(self.drafts))
        return [n for n in places if given["everything"] or given.get(f"pick{n}", True)]

    def _typed(self, n: int) -> str:
        return one_line(self.cleaned_data[f"name{n}"]) or self.names[n]

    def _fixed(self, n: int) -> tables.RollTable:
        draft = self.drafts[n]
        is_fixed = self.cleaned_data.get(f"fix{n}")
        return replace(draft, dice=draft.suggested_dice).table if is_fixed else self.tables[n]

    def _named(self) -> list[tables.RollTable]:
        places = range(len(self.drafts))
        return naming.renamed([*map(self._fixed, places)], [*map(self._typed, places)])

    def _check_names(self) -> None:
        places = naming.with_called(self.tables, self._ticked())
        typed = [self._typed(n) for n in places]
        free = naming.free_names([*map(self._fixed, places)], typed, self.source.clashes)
        for n, wished, name in zip(places, typed, free, strict=True):
            if name != wished:
                self.add_error(f"name{n}", f"{_taken(wished)} Try “{name}”.")


def _content(table: tables.RollTable) -> object:
    return table.dice, {replace(row, creatures=()) for row in table.rows}


def _taken(name: str) -> str:
    return f"Links find this table by its name, and “{name}” is another table’s."
