"""The rivals and the way home, on the GM's page, a phone and the display."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import in_dialog, next_turn, press
from tests.browser.test_every_page import check
from tests.campaigns.helpers import switch_to


def screens(browsers, table):
    display = browsers.page()
    display.goto(f"/display/{table.campaign.display_token}/")
    return browsers.gm(table, "expedition"), browsers.phone(table, "Isolde"), display


@pytest.mark.postgresql
def test_the_party_weighs_the_way_home_drops_its_load_and_gets_there(browsers, cast):
    gm, *others = everyone = screens(browsers, cast.stair)
    press(gm, "Can we get home?")
    in_dialog(gm, "Turns from safety").fill("2")
    check(gm)
    press(gm, "Save")
    cards = [page.locator("#way-home") for page in everyone]
    expect(cards[-1]).to_be_in_viewport(ratio=1)
    for page, card in zip(everyone, cards, strict=True):
        card.locator("summary").click()
        expect(card).to_contain_text("Leave Bram’s Plate armor")
        check(page)

    offered = cards[0].get_by_role("listitem").first.locator("b").inner_text()
    press(gm, "Leave…")
    press(gm, "Move them")
    for card in cards:
        expect(card).to_contain_text(f"{offered} to get home with no encounter")
    next_turn(gm, "2 3")
    next_turn(gm, "2 3 4")
    for page in others:
        expect(page.get_by_text("The party reaches safety.", exact=True)).to_be_visible()
    press(gm, "Switch to safety")
    expect(gm.get_by_role("button", name="In safety")).to_be_visible()


def test_each_rival_has_its_picture_and_noise_takes_the_typed_die_once(browsers, cast):
    gm, phone, _ = everyone = screens(browsers, cast.stair)
    pictures = {
        "classic": "comes on a 1",
        "overloaded": "Lights gutter",
        "underclock": "On 3, a sign",
    }
    for key, words in pictures.items():
        switch_to(cast.stair, key)
        for page in everyone:
            expect(page.get_by_text(words)).to_be_visible()
        check(phone)
    gm.get_by_label("Dice rolled").fill("62")
    gm.get_by_role("button", name="Noise", exact=True).dblclick(delay=60)
    for page in everyone:
        expect(page.locator(".countdown")).to_have_text("12")
    expect(gm.get_by_label("Dice rolled")).to_have_value("")
    check(gm)
    assert cast.stair.expedition.checks["count"] == 12
