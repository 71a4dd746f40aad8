from playwright.sync_api import expect

from campaigns.models import Site
from tests.browser.pages import (
    assert_accessible,
    assert_no_sideways_scroll,
    in_dialog,
    press,
    settle,
)
from tests.campaigns.sites.helpers import BARROW, paste, place


def test_a_key_is_pasted_previewed_imported_and_walked(browsers, cast):
    page, phone = browsers.gm(cast.stair, "world"), browsers.phone(cast.stair, "Isolde")
    page.get_by_role("link", name="Paste a key").click()
    page.locator("textarea[name=text]").fill(BARROW)
    expect(page.locator("#preview").get_by_text("6 places")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", name="The Salt Barrow")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Start here").click()
    press(page, "North door")
    expect(phone.get_by_text("Skulls fill the walls.")).to_be_visible()
    for each in (page, phone):
        assert_accessible(each)
        assert_no_sideways_scroll(each)
    press(page, "Undo")
    expect(phone.get_by_text("Rain drips")).to_be_visible()


def test_a_place_is_dragged_on_the_map_and_a_tap_opens_it(browsers, cast):
    paste(cast.stair, BARROW)
    page, was = browsers.gm(cast.stair, "site", Site.objects.get()), place("3").x
    room = page.get_by_role("link", name="3, Choir")
    room.hover()
    box = room.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 150, box["y"], steps=4)
    with page.expect_response(lambda response: response.request.method == "GET"):
        page.mouse.up()
    settle(page)
    assert place("3").x > was
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.wait_for_timeout(500)
    room.click()
    expect(page.get_by_role("heading", name="3 · Choir")).to_be_visible()


def test_an_expedition_that_starts_at_a_place_asks_for_no_environment(browsers, cast):
    paste(cast.stair, BARROW)
    cast.stair.do("end")
    press(page := browsers.gm(cast.stair), "Begin an expedition")
    expect(in_dialog(page, "Environment")).to_be_visible()
    in_dialog(page, "It starts at").select_option(label="1 · Gatehouse")
    expect(in_dialog(page, "Environment")).to_be_hidden()
    press(page, "Begin")
    expect(page.get_by_role("heading", name="1 · Gatehouse")).to_be_visible()
