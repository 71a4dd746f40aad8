from playwright.sync_api import expect

from campaigns.models import Page, Site
from tests.browser.pages import (
    assert_accessible,
    assert_no_sideways_scroll,
    in_dialog,
    next_turn,
    press,
)
from tests.campaigns.pages.helpers import write
from tests.campaigns.sites.helpers import BARROW, paste, place
from tests.pictures import image

SEAL = {"name": "seal.png", "mimeType": "image/png", "buffer": image(size=(400, 300))}


def test_a_page_is_written_with_a_link_and_a_picture_and_revealed(browsers, cast):
    write(cast.stair, "The ferryman")
    page, phone = browsers.gm(cast.stair, "world"), browsers.phone(cast.stair, "Isolde")
    press(page, "New page")
    in_dialog(page, "Title").fill("The seal")
    in_dialog(page, "Text").press_sequentially("Ask [[fer")
    expect(page.locator("dialog").get_by_role("button", name="The ferryman")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Enter")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add a picture").click()
    chooser.value.set_files(SEAL)
    page.wait_for_function("() => document.querySelector('[name=text]').value.includes('webp')")
    press(page, "Save")
    expect(page.get_by_role("link", name="The ferryman")).to_be_visible()
    assert_accessible(page)
    press(page, "Reveal")
    press(page, "Reveal")
    phone.get_by_role("link", name="Read").click()
    expect(phone.get_by_role("img", name="A picture")).to_have_js_property("naturalWidth", 400)
    expect(phone.get_by_role("link", name="The ferryman")).to_have_count(0)
    assert_accessible(phone)
    assert_no_sideways_scroll(phone)
    press(page, "Hide")
    expect(phone.get_by_text("What the GM reveals")).to_be_visible()


def test_a_page_that_is_found_opens_beside_the_turn_and_stays(browsers, cast):
    write(cast.stair, "The well", "It is 2d6 fathoms deep.")
    page = browsers.gm(cast.stair)
    page.keyboard.press("/")
    in_dialog(page, "Search").fill("fathom")
    page.get_by_role("link", name="The well").click()
    beside = page.locator("#beside")
    beside.get_by_role("button", name="2d6").click()
    expect(page.locator("#feed").get_by_text("The GM rolls 2d6")).to_be_visible()
    next_turn(page, "1 2 3")
    expect(page.get_by_role("heading", name="Turn 1")).to_be_visible()
    assert_accessible(page)
    beside.get_by_role("button", name="Edit").click()
    in_dialog(page, "Text").fill("It is dry.")
    press(page, "Save")
    expect(beside.get_by_text("It is dry.")).to_be_visible()
    press(page, "Close the page")
    expect(beside).to_be_empty()


def test_notes_are_imported_after_a_preview(browsers, cast):
    page = browsers.gm(cast.stair, "world")
    page.get_by_text("More", exact=True).click()
    press(page, "Import pages")
    note = {"name": "Inn.md", "mimeType": "text/markdown", "buffer": b"![[seal.png]]"}
    in_dialog(page, "Markdown files").set_input_files([note, SEAL])
    expect(page.locator("dialog").get_by_text("1 page and 1 picture.")).to_be_visible()
    assert not Page.objects.exists()
    press(page, "Import")
    expect(page.get_by_role("link", name="Inn")).to_be_visible()


def test_a_place_is_pinned_on_a_picture_by_a_tap(browsers, cast):
    paste(cast.stair, BARROW)
    page = browsers.gm(cast.stair, "site", Site.objects.get())
    page.get_by_text("More", exact=True).click()
    press(page, "A picture as the map")
    in_dialog(page, "A PNG").set_input_files(SEAL)
    press(page, "Save")
    expect(page.get_by_alt_text("Your map")).to_have_js_property("naturalWidth", 400)
    page.locator(".pictured").click(position={"x": 100, "y": 150})
    page.get_by_role("button", name="Pin it").click()
    expect(page.get_by_role("link", name="1, Gatehouse")).to_be_visible()
    assert [round(each, -1) for each in place("1").pin] == [250, 500]
