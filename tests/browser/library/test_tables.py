import re

import pytest
from playwright.sync_api import expect

from campaigns.actions.party import characters, sheet_import
from rules.importers.party.gear_list import read_gear
from rules.models import CrewRuleset
from tests.browser.pages import assert_accessible, assert_no_sideways_scroll, in_dialog, press
from tests.pasting import NOTE, imported, kettlewright


def check(page):
    assert_accessible(page)
    assert_no_sideways_scroll(page)


@pytest.mark.postgresql
def test_a_paste_and_a_tap_put_a_table_into_play(cast, browsers):
    gm = browsers.gm(cast.stair, "tables")
    check(gm)
    gm.get_by_role("link", name="Import").click()
    gm.get_by_label("Paste it here").fill("d2 Omens\n1-2 The moon blinks")
    expect(gm.get_by_role("cell", name="The moon blinks")).to_be_visible()
    check(gm)
    press(gm, "As its events")
    expect(gm.get_by_text("takes its events from it")).to_be_visible()
    assert cast.stair.expedition.environment.events.name == "Omens"

    press(gm, "Roll", exact=True)
    expect(gm.get_by_label("The latest roll")).to_contain_text("The moon blinks.")
    check(gm)
    press(gm, "Reveal")
    expect(gm.get_by_label("The latest roll")).to_contain_text("revealed")


def test_a_refused_import_keeps_the_file_and_the_choices(cast, browsers):
    gm = browsers.gm(cast.stair, "import-tables")
    note = {"name": "note.md", "mimeType": "text/markdown", "buffer": NOTE.encode()}
    gm.get_by_label("Or choose a file").set_input_files(note)
    gm.get_by_role("checkbox", name="Spring").check()
    gm.get_by_role("checkbox", name="Winter").check()
    press(gm, "As its events")
    expect(gm.get_by_text("Tick just one table")).to_be_visible()
    check(gm)
    press(gm, "Save those ticked")
    expect(gm.get_by_role("link", name=re.compile("^Weather"))).to_have_count(2)


def test_rows_are_edited_in_place(cast, browsers):
    gm = browsers.gm(cast.stair, "edit-table", imported(cast.stair))
    check(gm)
    gm.get_by_role("group", name="Row 6").get_by_label("Delete").check()
    gm.get_by_role("group", name="Row 1–2").get_by_label("Text").fill("Bells")
    press(gm, "Save", exact=True)
    expect(gm.get_by_role("cell", name="Bells")).to_be_visible()
    expect(gm.get_by_text("no row covers 6")).to_be_visible()


def test_a_character_is_imported_with_a_guess_corrected(cast, browsers):
    gm = browsers.gm(cast.stair, "party")
    gm.get_by_role("link", name="Import a character").click()
    gm.get_by_label("Paste it here").fill(kettlewright({"name": "Jade frog"}))
    frog = gm.get_by_role("group", name="Jade frog")
    frog.get_by_label("Kind").select_option("treasure")
    frog.get_by_label("Value").fill("40")
    check(gm)
    press(gm, "Add to the party")
    expect(gm.get_by_role("listitem").filter(has_text="Jade frog").last).to_contain_text("40")


def test_a_list_that_does_not_fit_stays_typed(cast, browsers):
    gm = browsers.gm(cast.stair, "character", cast.stair.character("Tam"))
    press(gm, "Add gear")
    gm.get_by_text("Paste or type a list").click()
    lines = in_dialog(gm, "List of gear")
    lines.fill("Whistle\nLadder (19 slots)")
    press(gm, "Add the list")
    expect(gm.get_by_text("no room for Ladder")).to_be_visible()
    expect(lines).to_have_value("Whistle\nLadder (19 slots)")
    lines.fill("Whistle")
    # Any sooner, and it would be the rest of a double tap.
    gm.wait_for_timeout(500)
    press(gm, "Add the list")
    expect(gm.get_by_text("newest: Whistle")).to_be_visible()
    expect(lines).to_have_value("")


def pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_a_full_sheet_prints_on_one_page_and_long_notes_run_on_whole(cast, browsers):
    notes = "A story, told in brief.\n" * 8
    campaign = cast.stair.campaign
    campaign.crew_ruleset = CrewRuleset.objects.get()
    campaign.save()
    sheet = {"name": "Long name " * 6, "slots": 20, "notes": notes, "gm_notes": "A traitor"}
    character = cast.stair.act(characters.create, **sheet)
    gear = read_gear("Knife\n" * 20 + "A small keepsake (petty)\n" * 10)
    cast.stair.act(sheet_import.add_gear, character.pk, gear)

    gm = browsers.gm(cast.stair, "character", character)
    expect(gm.get_by_role("button", name="Print")).to_be_visible()
    assert (pages(gm, "A4"), pages(gm, "Letter")) == (1, 1)

    notes = "A long story, told at length. " * 660 + "So.\nThe end."
    cast.stair.act(characters.edit, character.pk, notes=notes)
    gm.reload()
    assert pages(gm, "A4") > 1
    gm.emulate_media(media="print")
    assert gm.locator(".printed .notes").inner_text() == notes
    expect(gm.get_by_label("GM notes")).to_be_hidden()
    expect(gm.locator(".printed")).not_to_contain_text("traitor")
