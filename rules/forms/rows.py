"""Editing a table's rows, a page at a time: a form for 2,000 would take seconds to draw."""

from functools import cached_property
from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from rules.forms.bestiary import Bestiary
from rules.forms.merging import MergingForm
from rules.importers.source import one_line
from rules.importers.tables.draft import MAX_ROWS, TOO_MANY_ROWS
from rules.models import Creature, Row, Table

ROWS_A_PAGE = 100


def page_of(table: Table, number: str | None) -> Page[Row]:
    return Paginator(table.rows.all(), ROWS_A_PAGE).get_page(number)


def only(page: Page[Row]) -> QuerySet[Row]:
    """A formset filters its rows again, which a page's slice does not allow."""
    return Row.objects.filter(pk__in=[row.pk for row in page]).prefetch_related("creatures")


class LineField(forms.CharField):
    """Wraps as it is typed, and is kept as one line, as an import would have it."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        return text if "\x00" in text else one_line(text)


class RowForm(MergingForm, forms.ModelForm[Row]):
    was = forms.CharField(widget=forms.HiddenInput, required=False)
    met = forms.CharField(
        label="Creatures",
        required=False,
        max_length=2000,
        widget=forms.TextInput({"list": "bestiary", "autocomplete": "off"}),
    )

    class Meta:
        model = Row
        fields = ["low", "high", "text", "appearing", "sign", "note"]
        field_classes = {"text": LineField, "sign": LineField}
        widgets = {"note": forms.Textarea({"rows": 1})}

    def __init__(self, *args: Any, bestiary: Bestiary | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.bestiary = bestiary or Bestiary(None)
        if self.instance.pk and "met" in self.fields:
            self.initial["met"] = "; ".join(each.name for each in self.instance.creatures.all())

    def clean_met(self) -> list[Creature] | None:
        """None leaves the row's creatures as they are."""
        is_changed = self["met"].html_name in self.data and "met" in self.changed_data
        return self.bestiary.read(self.cleaned_data["met"]) if is_changed else None

    def save(self, commit: bool = True) -> Row:
        row: Row = super().save(commit)
        if commit and isinstance(met := self.cleaned_data.get("met"), list):
            row.creatures.set(met)
        return row


class RowFormSet(forms.BaseInlineFormSet[Row, Table, forms.ModelForm[Row]]):
    """Bind it with all of the table's rows: a post names its own, whichever page it came from."""

    @cached_property
    def bestiary(self) -> Bestiary:
        return Bestiary(self.instance.owner_id)

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        return super().get_form_kwargs(index) | {"bestiary": self.bestiary}

    def clean(self) -> None:
        super().clean()
        if any(form.instance.pk is None for form in self.initial_forms):
            raise forms.ValidationError("Some of these rows have been deleted. Reload the page.")
        if any(self.errors):
            return
        gone = self.deleted_forms
        added = sum(form.has_changed() and form not in gone for form in self.extra_forms)
        removed = sum(form in gone for form in self.initial_forms)
        held = self.instance.rows.count() if self.instance.pk else 0
        if held + added - removed > MAX_ROWS:
            raise forms.ValidationError(TOO_MANY_ROWS)
