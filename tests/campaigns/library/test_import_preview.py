"""What the GM chooses in the preview of tables: corrections, names, and tables that are called."""

import html
import re

from rules.models import Table
from tests.pasting import HOARD, SOUNDS, confirm, imported, sealed


def own_tables(cast):
    tables = Table.objects.filter(owner=cast.user)
    return {table.name: [row.text for row in table.rows.all()] for table in tables}


def fields(page):
    """What the preview's form would send."""
    tags = re.findall(r"<input[^>]*>", page.text.partition('id="preview"')[2])
    found = ((re.search(r' name="(.*?)"', tag), re.search(r' value="(.*?)"', tag)) for tag in tags)
    return {name[1]: html.unescape(value[1]) for name, value in found if name and value}


def option(page, label):
    return re.search(rf'value="([^"]+)"[^>]*>{label}<', page.text)[1]


def retyped(table, page, text, **changed):
    sent = fields(page) | changed
    sent.pop("previewed", None)
    return table.post("import-tables", text=text, **sent)


def test_a_correction_saves_nothing_and_is_what_the_next_tap_saves(cast):
    page = cast.stair.post("import-tables", text="Sky\nFog\nSun")
    page = cast.stair.post("import-tables", **fields(page), correct=option(page, "The title"))
    assert own_tables(cast) == {}
    cast.stair.do("import-tables", **fields(page))
    assert own_tables(cast) == {"Sky": ["Fog", "Sun"]}


def test_a_correction_that_leaves_no_table_is_not_made(cast):
    page = cast.stair.post("import-tables", text="1,Fog,Sun")
    page = cast.stair.post("import-tables", **fields(page), correct=option(page, "Nothing"))
    assert "It cannot be read that way" in page.text
    assert "Fog — Sun" in page.text


def test_a_name_outlasts_an_edit_of_the_paste_and_a_paste_that_cannot_be_read(cast):
    page = cast.stair.post("import-tables", text=SOUNDS)
    page = retyped(cast.stair, page, SOUNDS.replace("rats", "bats"), name0="Noises")
    assert fields(page)["name0"] == "Noises"
    page = retyped(cast.stair, retyped(cast.stair, page, "d6"), SOUNDS)
    assert fields(page)["name0"] == "Noises"


def test_a_name_that_was_not_touched_follows_the_paste(cast):
    page = cast.stair.post("import-tables", text=SOUNDS)
    page = retyped(cast.stair, page, SOUNDS.replace("Night", "Day"))
    assert fields(page)["name0"] == "Day sounds"


def test_a_table_brings_those_that_it_calls_and_links_follow_a_new_name(cast):
    imported(cast.stair, HOARD, pick0="on", name1="Stones")
    assert own_tables(cast) == {"Hoard": ["Dust", "[[2 x Stones]]"], "Stones": ["Jade", "Onyx"]}


def test_a_link_never_lands_on_another_table_of_the_same_name(cast):
    imported(cast.stair, "d2 Gems\n1 Glass\n2 Paste")
    assert "Try “Gems (2)”" in confirm(cast.stair, HOARD, pick0="on", name1="Gems").text
    imported(cast.stair, HOARD, pick0="on")
    assert own_tables(cast)["Hoard"] == ["Dust", "[[2 x Gems (2)]]"]


def test_linked_tables_are_not_saved_twice(cast):
    preview = sealed(cast.stair.post("import-tables", text=HOARD))
    for _ in range(2):
        cast.stair.do("import-tables", previewed=preview, everything="on")
    assert Table.objects.filter(owner=cast.user).count() == 2


def test_a_link_finds_the_gms_own_table(cast):
    text = "1 Dust\n2 [[night sounds]]"
    assert "no table for the link" in cast.stair.post("import-tables", text=text).text
    imported(cast.stair)
    assert "no table for the link" not in cast.stair.post("import-tables", text=text).text
