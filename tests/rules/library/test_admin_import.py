import pytest
from django.urls import reverse

from rules.models import Table
from tests.cast import signed_in
from tests.pasting import HOARD, MARKUP, NOTE, SOUNDS, as_posted, numbered, sealed, upload

IMPORT = "/admin/rules/table/import/"


@pytest.fixture
def admin(db):
    return signed_in("admin", is_staff=True, is_superuser=True)[0]


def save(admin, text, **choices):
    preview = admin.post(IMPORT, {"file": upload("t.txt", text)})
    return admin.post(IMPORT, {"previewed": sealed(preview), **choices})


def test_the_admin_previews_and_then_imports_into_the_shared_library(admin):
    assert IMPORT in admin.get(reverse("admin:rules_table_changelist")).text
    assert (
        "Some words first." in admin.post(IMPORT, {"text": NOTE}).text.partition("</textarea>")[2]
    )
    assert not Table.objects.filter(name__startswith="Weather").exists()
    assert save(admin, NOTE, pick0="on", name0="Spring").status_code == 302
    table = Table.objects.latest("id")
    assert (table.name, table.owner, table.rows.count()) == ("Spring", None, 2)


def test_a_shared_table_brings_those_that_it_calls(admin):
    save(admin, HOARD, pick0="on")
    assert Table.objects.filter(name__in=["Hoard", "Gems"], owner=None).count() == 2


def test_a_failure_says_why_and_keeps_the_text_as_text(admin):
    page = admin.post(IMPORT, {"text": MARKUP}).text
    assert "no table to roll on" in page
    assert "&lt;script&gt;alert(1)" in page
    assert "Tick the tables" in save(admin, NOTE).text


def test_staff_who_may_not_add_tables_may_not_import_them(db):
    assert signed_in("clerk", is_staff=True)[0].post(IMPORT, {"text": SOUNDS}).status_code == 403
    assert signed_in("gm")[0].post(IMPORT, {"text": SOUNDS}).status_code == 302


def test_a_table_of_2000_rows_is_edited_by_the_page(admin):
    save(admin, numbered(2_000))
    table = Table.objects.latest("id")
    address = reverse("admin:rules_table_change", args=[table.pk])
    page = admin.get(address, {"page": 20})
    assert "Rows 1901–2000 of 2000" in page.text
    data = as_posted(page.context["inline_admin_formsets"][0].formset)
    data |= {"name": "Long", "dice": "1d2001", "rows-99-text": "The last"}
    more = {"rows-100-low": 1, "rows-100-text": "One more"}
    assert "2,000 rows at most" in admin.post(address, data | more).text
    assert admin.post(address, data).status_code == 302
    assert (table.rows.count(), table.rows.last().text) == (2_000, "The last")
    assert "no row covers 2001" in admin.get(address).text


def test_a_table_can_still_be_added_by_hand(admin):
    address = reverse("admin:rules_table_add")
    data = as_posted(admin.get(address).context["inline_admin_formsets"][0].formset)
    admin.post(address, data | {"name": "One", "dice": "d1", "rows-0-low": 1, "rows-0-text": "So"})
    assert Table.objects.get(name="One").rows.get().high == 1
