"""What is typed is kept until it is saved, and what a page shows agrees with itself."""

from playwright.sync_api import expect

from campaigns.actions.party import characters
from campaigns.models import Seat
from tests.browser.pages import assert_accessible, delay, in_dialog, press, settle
from tests.campaigns.helpers import edit_settings

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def stored(page):
    return page.evaluate("Object.values(localStorage).join()")


def test_a_players_notes_outlast_tabs_a_reload_anothers_edit_and_a_slow_save(browsers, cast):
    table, phone = cast.stair, browsers.phone(cast.stair, "Isolde")
    isolde, notes = table.character("Isolde").pk, phone.get_by_role("textbox", name="Notes")
    table.act(characters.edit, isolde, notes="One\nTwo")
    tab(phone, "My sheet")
    notes.fill("One\nTwo\nMine")
    tab(phone, "Party")
    expect(phone.get_by_text("Not saved yet · ")).to_be_visible()
    assert_accessible(phone)
    table.act(characters.edit, isolde, notes="The GM’s\nOne\nTwo")
    tab(phone, "My sheet")
    phone.reload()
    expect(notes).to_have_value("One\nTwo\nMine")

    held = []
    phone.route("**/notes/", lambda route: held.append(route), times=1)
    with phone.expect_request("**/notes/"):
        phone.get_by_role("button", name="Save notes").click()
    notes.fill("One\nTwo\nMine\nMore")
    held[0].continue_()
    settle(phone)
    assert table.character("Isolde").notes == "The GM’s\nOne\nTwo\nMine"
    expect(notes).to_have_value("One\nTwo\nMine\nMore")
    press(phone, "Save notes")
    expect(notes).to_have_value("The GM’s\nOne\nTwo\nMine\nMore")
    assert stored(phone) == ""


def test_notes_outlast_a_dropped_connection_and_a_locked_phone(browsers, cast):
    browsers.failed_loads_allowed = True
    table, phone = cast.stair, browsers.phone(cast.stair, "Isolde")
    notes = phone.get_by_role("textbox", name="Notes")
    tab(phone, "My sheet")
    notes.fill("Owes Tam 5.")
    phone.context.set_offline(True)
    press(phone, "Save notes")
    expect(phone.get_by_text("No answer from the server")).to_be_visible()
    phone.context.set_offline(False)

    phone.evaluate(HIDE, True)
    table.act(characters.add_conditions, table.character("Isolde").pk, "Soaked")
    phone.evaluate(HIDE, False)
    expect(phone.locator("#live")).to_contain_text("Soaked")
    expect(notes).to_have_value("Owes Tam 5.")

    # A phone that stays locked throws the page away.
    again, address = phone.context.new_page(), phone.url
    phone.close()
    again.goto(address)
    press(again, "Save notes")
    assert table.character("Isolde").notes == "Owes Tam 5."


def test_notes_whose_form_has_gone_are_shown_to_copy_and_go_to_nobody_else(browsers, cast):
    table, phone = cast.stair, browsers.phone(cast.stair, "Isolde")
    notes, kept = phone.get_by_role("textbox", name="Notes"), phone.get_by_label("What you wrote")
    tab(phone, "My sheet")
    notes.fill("Isolde’s secret")
    edit_settings(table, sheets_locked=True)
    expect(kept).to_have_value("Isolde’s secret")
    edit_settings(table, sheets_locked=False)
    expect(notes).to_have_value("Isolde’s secret")
    Seat.objects.update(wants=table.character("Tam"))
    table.do("grant", Seat.objects.get())
    expect(phone.get_by_role("heading", name="Tam")).to_be_visible()
    expect(notes).to_have_value(table.character("Tam").notes)
    expect(kept).to_have_value("Isolde’s secret")
    press(phone, "Discard")
    assert stored(phone) == ""

    browsers.failed_loads_allowed = True
    press(phone, "Saves and more")
    table.join("Tam")
    table.do("grant", Seat.objects.last())
    expect(phone.locator("dialog")).to_be_hidden()
    expect(phone.get_by_text("The GM has moved Tam to another phone")).to_be_visible()
    expect(phone.get_by_text("offline")).to_be_hidden()


def test_a_gms_text_outlasts_other_buttons_filters_and_refusals(browsers, cast):
    page = browsers.gm(cast.stair)
    press(page, "Tam: Guard")
    press(page, "Add gear")
    page.get_by_text("Paste or type a list").click()
    in_dialog(page, "List of gear").fill("Jade frog")
    press(page, "Chalk")
    expect(in_dialog(page, "List of gear")).to_have_value("Jade frog")
    press(page, "Add the list")
    expect(in_dialog(page, "List of gear")).to_have_value("")
    press(page, "Done")

    press(page, "Bram: Guard")
    in_dialog(page, "Condition", exact=True).fill("Soaked")
    in_dialog(page, "Damage").fill("1")
    press(page, "Take damage")
    expect(in_dialog(page, "Damage")).to_have_value("")
    expect(in_dialog(page, "Condition", exact=True)).to_have_value("Soaked")
    press(page, "Close")
    assert stored(page) == ""

    tab(page, "Party")
    press(page, "Add a character")
    in_dialog(page, "Name").fill("bram")
    press(page, "Add", exact=True)
    page.reload()
    press(page, "Add a character")
    expect(in_dialog(page, "Name")).to_have_value("bram")
    press(page, "Close")

    tab(page, "Journal")
    note, who = page.get_by_label("Note", exact=True), page.get_by_label("Character", exact=True)
    note.fill("The door is")
    with page.expect_navigation():
        who.select_option(label="Wren")
    expect(note).to_have_value("The door is")
    page.go_back()
    expect(who).to_have_value("")
    delay(page, 500)
    page.get_by_role("button", name="Add note").click()
    note.fill("The door is Next")
    expect(note).to_have_value("Next")


def test_back_leaves_the_odds_controls_as_their_figures_are(browsers, cast):
    page = browsers.gm(cast.stair)
    page.goto("/odds/")
    box = page.get_by_label("1s never match").first
    with page.expect_navigation():
        box.click()
    expect(box).to_be_checked()
    page.go_back()
    expect(box).not_to_be_checked()


def test_an_outages_notice_is_the_servers_own_and_goes_with_it(browsers, cast):
    browsers.failed_loads_allowed = True
    page = browsers.gm(cast.stair)
    away = {"status": 503, "headers": {"X-Notice": "It%E2%80%99s%20away."}}
    page.route("**/turn/", lambda route: route.fulfill(**away))
    page.get_by_role("button", name="Next turn").click()
    expect(page.locator("#notice")).to_have_text("It’s away.")
    expect(page.locator("#notice")).to_contain_text("Connected again")


def test_an_archived_campaign_offers_no_action_until_it_is_brought_back(browsers, cast):
    page = browsers.gm(cast.stair)
    cast.stair.do("archive", archived="on")
    expect(page.get_by_role("button", name="Next turn")).to_be_disabled()
    press(page, "Bram: Guard")
    press(page, "Torches 3 left")
    expect(page.get_by_role("button", name="Spend a use")).to_be_disabled()
    page.goto(cast.stair.url("settings"))
    expect(page.get_by_role("button", name="Save settings")).to_be_disabled()
    press(page, "Bring it back")
    expect(page.get_by_role("button", name="Save settings")).to_be_enabled()
