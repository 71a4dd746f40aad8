"""Creatures: choosing them by name, and keeping those of a pasted chapter."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from django import forms

from rules.engine import creatures
from rules.engine.library import stat_line, tables
from rules.engine.library.links import key
from rules.engine.words import excerpt, singular
from rules.forms.sources import SourceForm
from rules.importers.source import one_line
from rules.importers.stat_lines import Chapter, read_some
from rules.models import Creature


class Bestiary:
    """What a GM can choose from. Their own comes before the shared one of its name."""

    def __init__(self, owner_id: int | None) -> None:
        self.owner_id = owner_id

    @cached_property
    def by_name(self) -> dict[str, Creature]:
        every = Creature.objects.open_to(self.owner_id).only("name", "owner")
        return {key(each.name): each for each in sorted(every, key=lambda c: bool(c.owner_id))}

    def find(self, name: str) -> Creature | None:
        """In any case, and in the singular or the plural."""
        return self.by_name.get(key(name)) or self._by_singular.get(singular(key(name)))

    @cached_property
    def _by_singular(self) -> dict[str, Creature]:
        return {singular(name): each for name, each in self.by_name.items()}

    def read(self, text: str) -> list[Creature]:
        """Names between semicolons, or between commas where no name has one."""
        names = [
            name
            for part in text.split(";")
            for name in ([part] if self.find(part) else part.split(","))
            if name.strip()
        ]
        if len(names) > tables.MAX_CREATURES:
            raise forms.ValidationError(f"A row has {tables.MAX_CREATURES} creatures at most.")
        if unknown := next((name for name in names if not self.find(name)), None):
            raise forms.ValidationError(
                f"The bestiary has no “{excerpt(unknown.strip())}”. Add it there, or put its stat"
                " line in this row’s note."
            )
        return list(filter(None, map(self.find, names)))


def chapter_source(data: Any, files: Any) -> SourceForm[Chapter]:
    return SourceForm(data, files, read_some)


class Offer(NamedTuple):
    name: forms.BoundField
    skip: forms.BoundField
    line: str
    notes: str
    warnings: tuple[str, ...]


class ChapterForm(forms.Form):
    """Which of a chapter's creatures to keep, and under what names."""

    def __init__(self, data: Any, chapter: Chapter, owner_id: int | None) -> None:
        super().__init__(data, label_suffix="")
        self.chapter, self.owner_id = chapter, owner_id
        for n, reading in enumerate(chapter.readings):
            self.fields[f"name{n}"] = forms.CharField(
                label="Name",
                initial=reading.creature.name,
                max_length=stat_line.MAX_NAME,
                required=False,
            )
            self.fields[f"skip{n}"] = forms.BooleanField(label="Leave out", required=False)

    def offers(self) -> Iterator[Offer]:
        kept = [each.value() for each in Creature.objects.filter(owner=self.owner_id)]
        same, names = set(kept), {key(each.name) for each in kept}
        for n, reading in enumerate(self.chapter.readings):
            creature, warnings = reading.creature, reading.warnings
            if creature in same:
                warnings += ("This one is in the bestiary already, and will not be added twice.",)
            elif key(creature.name) in names:
                warnings += ("The bestiary has another of this name. Both will be kept.",)
            line = stat_line.write(creature)
            yield Offer(self[f"name{n}"], self[f"skip{n}"], line, creature.notes, warnings)

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError("Nothing was saved. See what is marked below.")
        if not self.picked():
            raise forms.ValidationError("All of them are left out, so there is nothing to save.")

    def picked(self) -> list[creatures.Creature]:
        given = self.cleaned_data
        return [
            replace(each.creature, name=one_line(given[f"name{n}"]) or each.creature.name)
            for n, each in enumerate(self.chapter.readings)
            if not given[f"skip{n}"]
        ]
