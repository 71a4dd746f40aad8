import pytest

from campaigns.forms.library import row_forms
from campaigns.models import Event
from rules.forms.rows import page_of
from rules.importers import decode, read_tables
from rules.models import Environment, Row, Table
from tests.pasting import MARKUP, as_posted, imported, numbered


def edit(at, table, page=1, **changes):
    data = as_posted(row_forms(None, table, page_of(table, page), signs=True))
    data |= {"name": table.name, "dice": table.dice}
    data |= {key.replace("_", "-"): value for key, value in changes.items()}
    return at.client.post(f"{at.url('edit-table', table)}?page={page}", data)


def texts(table):
    return [row.text for row in table.rows.all()]


def test_a_roll_shows_at_once_and_is_secret_until_revealed(cast):
    table = imported(cast.stair, "d2 Omens\n1-2 The moon blinks")
    cast.stair.do("roll-table", table)
    event = Event.objects.latest("id")
    for page in (cast.stair.text("tables"), cast.stair.text("table", table)):
        assert "The moon blinks." in page
        assert cast.stair.url("reveal", event) in page
    assert "moon" not in cast.isolde.text("journal")
    cast.stair.do("reveal", event)
    assert "The moon blinks." in cast.isolde.text("journal")


def test_a_new_table_opens_with_a_blank_row_for_each_total(cast):
    cast.stair.do("add-table", name="Smells", dice="2D2")
    table = Table.objects.get(owner=cast.user)
    assert (
        edit(cast.stair, table, rows_0_text="Ash\r\nand  rot", rows_2_text="Tar").status_code == 303
    )
    assert [(row.low, row.high, row.text) for row in table.rows.all()] == [
        (2, 2, "Ash and rot"),
        (4, 4, "Tar"),
    ]
    assert "no row covers 3" in cast.stair.text("edit-table", table)


def test_rows_are_changed_added_and_deleted_together(cast):
    table = imported(cast.stair)
    edit(cast.stair, table, rows_0_high=3, rows_2_DELETE="on", rows_3_low=-1, rows_3_text="🦇")
    assert texts(table) == ["🦇", "Distant chanting", "2d6 rats"]
    page = cast.stair.text("table", table)
    assert all(warning in page for warning in ("overlap at 3", "covers 6", "Out of range"))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name": ""}, "required"),
        ({"dice": "d0"}, "sides"),
        ({"rows_0_low": 9}, "from 9 down to 2"),
        ({"rows_0_low": 10**30}, "less than or equal"),
        ({"rows_0_low": ""}, "required"),
        ({"rows_0_text": "a\x00"}, "Null characters"),
        ({"rows_0_text": "x" * 10_001}, "at most 10000"),
        ({"rows_0_appearing": "lots"}, "is not dice"),
    ],
)
def test_a_bad_edit_saves_nothing_and_says_why(cast, changes, cause):
    table = imported(cast.stair)
    page = edit(cast.stair, table, rows_1_text="Typed meanwhile", **changes).text
    assert cause in page
    assert "Typed meanwhile" in page
    assert texts(table)[1] == "2d6 rats"


def test_a_table_of_2000_rows_is_edited_by_the_page_and_takes_no_more(cast):
    table = imported(cast.stair, numbered(2_000))
    page = cast.stair.text("edit-table", table, page=20)
    assert "Result number 2000" in page
    assert "Result number 1900" not in page
    more = {"rows_100_low": 1, "rows_100_text": "One more"}
    assert "2,000 rows at most" in edit(cast.stair, table, 20, **more).text
    edit(cast.stair, table, 20, rows_99_text="The last", rows_0_DELETE="on", **more)
    assert (len(texts(table)), texts(table)[-1]) == (2_000, "The last")


def test_a_form_that_claims_more_rows_than_a_page_has_is_refused_without_drawing_them(cast):
    counts = {"rows-TOTAL_FORMS": 5_000, "rows-INITIAL_FORMS": 0}
    response = cast.stair.post("edit-table", imported(cast.stair), **counts)
    assert "at most 122" in response.text
    assert len(response.context["rows"].forms) == 122


def test_a_row_of_another_table_cannot_be_edited_through_this_one(cast):
    table, theirs = imported(cast.stair), imported(cast.rival).rows.first()
    assert "Reload" in edit(cast.stair, table, rows_0_id=theirs.pk, rows_0_text="Mine").text
    assert not Row.objects.filter(text="Mine").exists()


def test_a_shared_table_is_edited_only_as_a_copy(cast):
    shared = Table.objects.get(name="Cave encounters")
    assert cast.stair.get("edit-table", shared).status_code == 404
    assert cast.stair.post("delete-table", shared).status_code == 404
    cast.stair.do("copy-table", shared)
    assert Table.objects.get(owner=cast.user).value() == shared.value()


def test_a_table_in_use_is_not_deleted(cast):
    table = imported(cast.stair, use="new events", new_name="Moor")
    cast.stair.refused("used by Moor", "delete-table", table)
    cast.stair.do("delete-environment", Environment.objects.get(name="Moor"))
    cast.stair.do("delete-table", table)
    assert not Table.objects.filter(owner=cast.user).exists()


@pytest.mark.parametrize(("route", "suffix"), [("table-csv", "csv"), ("table-markdown", "md")])
def test_an_export_has_a_safe_name_and_imports_back_the_same(cast, route, suffix):
    table = imported(cast.stair, name0='../"Night"; sounds')
    edit(cast.stair, table, rows_0_text="=1+1", rows_0_appearing="d4", rows_0_sign=MARKUP)
    response = cast.stair.get(route, table)
    assert response["Content-Disposition"] == f'attachment; filename="night-sounds.{suffix}"'
    assert read_tables(decode(response.content))[0].table == table.value()
    if suffix == "csv":
        assert response.content.startswith(b"\xef\xbb\xbf")
        assert b",'=1+1," in response.content


def test_markup_stays_text_on_every_page(cast):
    table = imported(cast.stair, name0=MARKUP, use="new events")
    edit(cast.stair, table, rows_0_high=6, rows_0_text=MARKUP, rows_0_sign=MARKUP)
    cast.stair.do("add-order", name=MARKUP, conditions=MARKUP)
    cast.stair.do("roll-table", table)
    for page in (["tables"], ["table", table], ["edit-table", table], ["add-environment"]):
        assert MARKUP not in (text := cast.stair.text(*page))
        assert "&lt;script&gt;" in text


def test_a_search_finds_by_name_in_any_case(cast):
    imported(cast.stair)
    assert "Night sounds" in cast.haul.text("tables", q="NIGHT")
    for odd in ("owl", "\x00", "x" * 500):
        assert "Night sounds" not in cast.haul.text("tables", q=odd, page="-1")


def test_a_crew_has_tables_and_nothing_of_an_expedition(cast):
    table = imported(cast.haul)
    cast.haul.do("roll-table", table)
    pages = [
        cast.haul.text(*page) for page in (["tables"], ["table", table], ["edit-table", table])
    ]
    for page in (*pages, cast.haul.post("import-tables", text="a\nb").text):
        seen = page.replace("The Grind", "").lower().replace("grindstone", "")
        assert not [word for word in ("environment", "grind", "spoor", "guard") if word in seen]
