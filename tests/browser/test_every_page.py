"""Every page and dialog, in both themes: no axe violation, broken word or scroll at 320 px."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    PHONE,
    assert_accessible,
    assert_no_broken_words,
    assert_no_sideways_scroll,
    press,
)
from tests.campaigns.world import World

pytestmark = pytest.mark.parametrize("scheme", ["dark", "light"])


def check(page):
    assert_no_broken_words(page)
    assert_no_sideways_scroll(page)
    assert_accessible(page)


def check_with_dialogs(page, url, *buttons):
    page.goto(url)
    check(page)
    for name in buttons:
        press(page, name)
        expect(page.locator("dialog")).to_be_visible()
        check(page)
        page.keyboard.press("Escape")


def test_the_gms_pages(browsers, cast, scheme):
    world, url = World(cast.stair), cast.stair.url
    page = browsers.gm(cast.stair, color_scheme=scheme)
    dialogs = ("Invite", "Breather", "Bram: Guard", "Torches", "Add gear", "Start a timer")
    check_with_dialogs(page, url("expedition"), *dialogs)
    check_with_dialogs(page, url("crew"), "End Downtime", "Edit Refit", "Correct")
    check_with_dialogs(page, url("party"), "Add a character")
    for address in (
        url("character", world.ids["character_id"]),
        url("ledger", world.ids["crew_id"]),
        *map(url, ("journal", "rolls", "odds", "settings")),
        *("/", "/campaigns/new/", "/account/", "/account/invitations/", "/about/", "/sign-in/"),
    ):
        check_with_dialogs(page, address)


def test_the_players_pages(browsers, cast, scheme):
    world = World(cast.stair)
    url, page = world.phone.url, browsers.page(PHONE, color_scheme=scheme)
    check_with_dialogs(page, f"/join/{world.tokens['join']}/")
    press(page, "Tam")
    dialogs = ("Saves and more", "Plan breather", "Spear", "Add gear", "Reduce Friction")
    check_with_dialogs(page, url("sheet"), *dialogs)
    for address in (
        *map(url, ("home", "crew", "journal")),
        url("character", world.ids["character_id"]),
        f"/display/{world.tokens['display']}/",
    ):
        check_with_dialogs(page, address)


def test_a_phones_targets_are_44_px(browsers, cast, scheme):
    world = World(cast.stair)
    page = browsers.phone(cast.stair, "Tam", color_scheme=scheme)
    for route in ("home", "sheet", "crew"):
        page.goto(world.phone.url(route))
        small = page.evaluate("""[...document.querySelectorAll("a, button, input, select")]
            .filter((e) => e.offsetHeight && Math.min(e.offsetHeight, e.offsetWidth) < 44)
            .map((e) => e.outerHTML)""")
        assert small == []
