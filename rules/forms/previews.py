"""The second step of an import of tables: the choices made in its preview."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from rules.engine.library import tables
from rules.engine.library.links import key
from rules.engine.words import some
from rules.forms import preview_choices
from rules.forms.sources import TableSource
from rules.importers import TableDraft
from rules.importers.source import one_line
from rules.importers.tables import naming
from rules.importers.tables.corrections import Question
from rules.importers.tables.draft import MAX_NAME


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

    def __init__(self, data: Any, drafts: list[TableDraft], source: TableSource) -> None:
        self.source = source
        carried = preview_choices.choices(self.source.earlier, [draft.name for draft in drafts])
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


def _taken(name: str) -> str:
    return f"Links find this table by its name, and “{name}” is another table’s."
