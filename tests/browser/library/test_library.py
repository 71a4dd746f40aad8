from playwright.sync_api import expect

from campaigns.models import Foe, Item
from tests.browser.pages import delay, in_dialog, press
from tests.browser.test_every_page import check
from tests.campaigns.library.helpers import stored, texts


def test_a_table_is_found_pinned_rolled_and_used_without_leaving_the_page(cast, browsers):
    stored(cast.user, "Metals", "Silver", "Silver")
    stored(cast.user, "Crypt loot", "[[Metals]] bell (40 gp)")
    gm = browsers.gm(cast.stair, "expedition")
    press(gm, "Roll…")
    press(gm, "On a table")
    in_dialog(gm, "Find a table").fill("loot")
    expect(gm.locator("dialog li")).to_have_count(1)
    press(gm, "Pin Crypt loot")
    expect(gm.get_by_role("button", name="Unpin Crypt loot")).to_be_visible()
    check(gm)
    in_dialog(gm, "Find a table").press("Enter")
    tables = gm.get_by_role("group", name="Results")
    expect(tables).to_contain_text("Silver bell (40 gp).")
    check(gm)

    delay(gm, 200)
    tables.get_by_role("button", name="Tam").dblclick(delay=100)
    expect(tables).to_contain_text("Given to Tam.")
    assert Item.objects.filter(name="Silver bell").count() == 1
    gm.get_by_role("button", name="Roll on Crypt loot").click()
    tables.get_by_role("button", name="Make it an encounter").click()
    expect(tables).to_contain_text("Made an encounter.")
    assert Foe.objects.count() == 1


def test_a_pasted_creature_is_edited_and_given_to_a_row(cast, browsers):
    table = stored(cast.user, "Fen", "Rats")
    gm = browsers.gm(cast.stair, "tables")
    gm.get_by_role("link", name="Bestiary").click()
    gm.get_by_role("link", name="Import").click()
    gm.get_by_label("Paste it here").fill("Bog rat: 2hp, STR 6, bite (d4)")
    expect(gm.get_by_text("2 Guard, 6 STR")).to_be_visible()
    check(gm)
    press(gm, "Save")
    press(gm, "Edit Bog rat")
    in_dialog(gm, "Guard").fill("31")
    check(gm)
    press(gm, "Save")
    expect(gm.get_by_text("31 Guard, 6 STR")).to_be_visible()
    check(gm)

    gm.goto(cast.stair.url("edit-table", table))
    row = gm.get_by_role("group", name="Row 1")
    row.get_by_text("GM’s note and creatures").click()
    row.get_by_label("Creatures").fill("bog rat")
    check(gm)
    press(gm, "Save", exact=True)
    expect(gm.get_by_text("Undo the edit of Fen")).to_be_visible()
    assert table.rows.get().creatures.get().guard == 31


def test_a_table_saved_from_two_tabs_keeps_both_edits(cast, browsers):
    table = stored(cast.user, "Omens", "Crow", "Comet")
    tabs = [browsers.gm(cast.stair, "edit-table", table) for _ in range(2)]
    for n, (tab, text) in enumerate(zip(tabs, ("Rook", "Star"), strict=True), 1):
        tab.get_by_role("group", name=f"Row {n}").get_by_label("Text").fill(text)
        press(tab, "Save", exact=True)
        expect(tab.get_by_role("cell", name=text)).to_be_visible()
    assert texts(table) == ["Rook", "Star"]
