"""Every page and dialog, in both themes: no axe violation, broken word or scroll at 320 px."""

from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    assert_accessible,
    assert_no_broken_words,
    assert_no_sideways_scroll,
    press,
)
from tests.campaigns.world import World


def check(page):
    assert_no_broken_words(page)
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    assert_accessible(page, "color-contrast")
    page.emulate_media(color_scheme="light")


def check_with_dialogs(page, url, *buttons):
    page.goto(url)
    check(page)
    for name in buttons:
        press(page, name)
        expect(page.locator("dialog")).to_be_visible()
        check(page)
        page.keyboard.press("Escape")


def test_the_gms_pages(browsers, cast):
    world, url = World(cast.stair), cast.stair.url
    page = browsers.gm(cast.stair)
    dialogs = ("Invite", "Rest", "Bram: Guard", "Bronze idol", "Add an exit", "Encounter")
    check_with_dialogs(page, url("expedition"), *dialogs)
    check_with_dialogs(page, url("crew"), "End Downtime", "Edit Refit", "Load")
    check_with_dialogs(page, url("party"), "Add a character", "Add loot")
    for address in (
        url("character", world.ids["character_id"]),
        url("ledger", world.ids["crew_id"]),
        *map(url, ("journal", "rolls", "settings")),
        *("/", "/campaigns/new/", "/account/", "/account/invitations/", "/about/", "/sign-in/"),
    ):
        check_with_dialogs(page, address)


def test_the_players_pages(browsers, cast):
    world = World(cast.stair)
    url, page = world.phone.url, browsers.page(PHONE)
    check_with_dialogs(page, f"/join/{world.tokens['join']}/")
    press(page, "Tam")
    dialogs = ("Saves and more", "Plan breather", "Spear", "Add gear", "Reduce Friction")
    check_with_dialogs(page, url("sheet"), *dialogs)
    for address in (
        *map(url, ("home", "crew", "journal", "pages", "rules")),
        url("character", world.ids["character_id"]),
        f"/display/{world.tokens['display']}/",
    ):
        check_with_dialogs(page, address)


def test_a_phones_targets_are_44_px_and_its_tabs_take_large_text(browsers, cast):
    world = World(cast.stair)
    page = browsers.phone(cast.stair, "Tam")
    for route in ("home", "sheet", "crew"):
        page.goto(world.phone.url(route))
        small = page.evaluate("""[...document.querySelectorAll("a, button, input, select")]
            .filter((e) => e.offsetHeight && Math.min(e.offsetHeight, e.offsetWidth) < 44)
            .map((e) => e.outerHTML)""")
        assert small == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for tab in page.get_by_role("navigation").get_by_role("link").all():
        expect(tab).to_be_in_viewport(ratio=0.99)
        assert tab.evaluate("(tab) => tab.scrollWidth <= tab.clientWidth")


def test_four_cards_share_a_row_at_1280_px(browsers, cast):
    # Less the width of a scrollbar.
    page = browsers.gm(cast.stair, device={"viewport": {"width": 1263, "height": 720}})
    assert len({card.bounding_box()["y"] for card in page.get_by_role("article").all()}) == 1
    assert_no_broken_words(page)


def test_the_worlds_pages(browsers, cast):
    world, url = World(cast.stair), cast.stair.url
    page = browsers.gm(cast.stair)
    check_with_dialogs(page, url("world"), "New page")
    check_with_dialogs(page, url("site", world.ids["site_id"]), "Add a place")
    check_with_dialogs(page, url("page", world.ids["page_id"]))
    check_with_dialogs(page, url("factions"), "Add factions", "Add a debt")
    check_with_dialogs(page, url("rules"), "Conditions…")
    check_with_dialogs(page, url("rules-charts"))
