"""Editing a table's rows, a page at a time: a form for 2,000 would take seconds to draw."""

from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from rules.importers.draft import MAX_ROWS, TOO_MANY_ROWS
from rules.importers.source import one_line
from rules.models import Row, Table

ROWS_A_PAGE = 100


def page_of(table: Table, number: str | None) -> Page[Row]:
    return Paginator(table.rows.all(), ROWS_A_PAGE).get_page(number)


def only(page: Page[Row]) -> QuerySet[Row]:
    """A formset filters its rows again, which a page's slice does not allow."""
    return Row.objects.filter(pk__in=[row.pk for row in page])


class LineField(forms.CharField):
    """Wraps as it is typed, and is kept as one line, as an import would have it."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        return text if "\x00" in text else one_line(text)


class RowForm(forms.ModelForm[Row]):
    class Meta:
        model = Row
        fields = ["low", "high", "text", "appearing", "sign"]
        field_classes = {"text": LineField, "sign": LineField}


class RowFormSet(forms.BaseInlineFormSet[Row, Table, forms.ModelForm[Row]]):
    """Bind it with all of the table's rows: a post names its own, whichever page it came from."""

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
