"""Taking a campaign away, and bringing it back."""

import pytest
from django.db import connection
from playwright.sync_api import expect

from campaigns import backups, transfer
from tests.browser.pages import assert_accessible, assert_no_sideways_scroll, next_turn
from tests.campaigns.exports.test_recap import note_at


@pytest.mark.postgresql
def test_a_gm_exports_a_campaign_and_another_imports_it(cast, browsers, tmp_path):
    cast.stair.turn("2 2 3")
    page = browsers.gm(cast.stair, "settings")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the campaign").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    other = browsers.gm(cast.rival)
    other.goto("/")
    other.get_by_role("link", name="Import a campaign").click()
    chooser = other.get_by_label("The campaign’s file")
    button = other.get_by_role("button", name="Import")
    with (huge := tmp_path / "huge.json").open("wb") as sparse:
        sparse.truncate(transfer.MAX_BYTES + 1)
    chooser.set_input_files(huge)
    expect(chooser).to_have_js_property("validationMessage", transfer.TOO_BIG)
    (cut := tmp_path / "cut.json").write_bytes(file.read_bytes()[:3000])
    chooser.set_input_files(cut)
    button.click()
    expect(other.get_by_text("it was cut short")).to_be_visible()
    assert_accessible(other)
    assert_no_sideways_scroll(other)

    chooser.set_input_files(file)
    button.click()
    expect(other.get_by_text("The Drowned Stair is imported")).to_be_visible()
    other.get_by_role("link", name="Turn 1").click()
    next_turn(other, "6 6 2")
    expect(other.locator("main")).to_contain_text("Encounter:")


def test_a_recap_goes_by_the_browsers_dates_and_copies_on_plain_http(cast, browsers):
    note_at(cast.stair, "Friday evening.", "2025-01-11T02:00+00:00")
    page = browsers.gm(cast.stair, "journal", timezone_id="America/Chicago")
    page.get_by_role("link", name="Recap").click()
    page.wait_for_url(lambda address: "zone=" in address)
    with page.expect_navigation():
        page.get_by_label("Recap of").select_option(label="A range of dates")
    page.get_by_label("From").fill("2025-01-10")
    page.get_by_label("To", exact=True).fill("2025-01-10")
    with page.expect_navigation():
        page.get_by_role("button", name="Show these dates").click()
    text = (
        "# The Drowned Stair: 10 January 2025\n\n## Friday 10 January 2025\n\n- Friday evening.\n"
    )
    expect(page.get_by_label("Markdown")).to_have_value(text)
    assert_accessible(page)
    assert_no_sideways_scroll(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.path().read_text() == text
    page.get_by_role("button", name="Copy").click()
    page.get_by_role("link", name="Back to the journal").click()
    page.get_by_label("Note", exact=True).press("ControlOrMeta+v")
    expect(page.get_by_label("Note", exact=True)).to_have_value(text)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has pg_dump")
def test_open_pages_show_a_restore_and_play_goes_on(cast, browsers, tmp_path):
    gm, phone = browsers.gm(cast.stair), browsers.phone(cast.stair, "Isolde")
    next_turn(gm, "1 1 2")
    file = backups.back_up(tmp_path)
    next_turn(gm, "6 6 2")
    expect(phone.locator("main")).to_contain_text("An encounter!")
    backups.restore(file)
    for page in (gm, phone):
        expect(page.locator("main")).to_contain_text("Respite: the pool resets.")
    next_turn(gm, "5 5 2")
    expect(phone.locator("main")).to_contain_text("The party finds a sign.")
