"""A GM and phones side by side, on two server workers."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaigns.actions.expedition import turns
from campaigns.actions.party import characters
from tests.browser.pages import HOST, PHONE, in_dialog, next_turn, press, settle
from tests.campaigns.helpers import change, fear_the_dark


def without_reload(page):
    page.evaluate("window.sameDocument = true")
    return lambda: page.evaluate("window.sameDocument")


@pytest.mark.postgresql
def test_a_turn_shows_on_every_phone_and_the_display_with_no_reload(browsers, cast):
    gm, display = browsers.gm(cast.stair), browsers.page()
    phones = [browsers.phone(cast.stair, name) for name in ("Isolde", "Tam", "Just watch")]
    display.goto(f"/display/{cast.stair.campaign.display_token}/")
    unreloaded = [without_reload(page) for page in (*phones, display)]
    expect(gm.get_by_text("3 phones")).to_be_visible()
    next_turn(gm, "114")
    for page in (*phones, display):
        expect(page.locator("#live").get_by_text("Respite: the pool resets.")).to_be_visible()
        expect(page.locator("#announcer")).to_contain_text(re.compile("Turn 1 .*Respite"))
    assert all(check() for check in unreloaded)


def test_the_displays_dice_tumble_unless_motion_is_reduced(browsers, cast):
    cast.stair.turn()
    for motion, animation in (("no-preference", "tumble"), ("reduce", "none")):
        page = browsers.page(reduced_motion=motion)
        page.goto(f"/display/{cast.stair.campaign.display_token}/")
        expect(page.locator(".die").first).to_have_css("animation-name", animation)


def test_a_phone_offline_through_five_turns_and_a_restart_catches_up(browsers, server, cast):
    browsers.failed_loads_allowed = True
    phone = browsers.phone(cast.stair, "Isolde")
    phone.context.set_offline(True)
    expect(phone.get_by_text("No connection since")).to_be_visible()
    for _ in range(5):
        cast.stair.turn()
    server.stop()
    server.start()
    expect(phone.get_by_text("No connection since")).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.get_by_role("banner").get_by_text("Turn 5")).to_be_visible()
    expect(phone.get_by_text("No connection since")).to_be_hidden()
    expect(phone.get_by_role("link", name="Isolde you")).to_be_visible()


def test_a_page_that_loses_the_server_says_so_and_a_failed_tap_is_shown(browsers, server, cast):
    browsers.failed_loads_allowed = True
    gm = browsers.gm(cast.stair)
    server.stop()
    expect(gm.get_by_text("No connection since")).to_be_visible()
    next_turn(gm, "123")
    expect(gm.get_by_text("No answer from the server")).to_be_visible()
    server.start()
    expect(gm.get_by_text("No connection since")).to_be_hidden()
    press(gm, "Next turn")
    expect(gm.get_by_role("heading", name="Turn 1")).to_be_visible()
    assert cast.stair.expedition.rolls.get().faces == [1, 2, 3]


def test_a_server_error_on_a_tap_is_shown_even_in_a_dialog(browsers, cast):
    browsers.failed_loads_allowed = True
    gm = browsers.gm(cast.stair)
    gm.route("**/adjust/", lambda route: route.fulfill(status=500, body="<h1>Broke</h1>"))
    press(gm, "Bram: Guard")
    press(gm, "Guard −1")
    expect(gm.locator("dialog").get_by_text("That failed (error 500)")).to_be_visible()


def test_a_half_typed_note_and_its_focus_survive_three_live_updates(browsers, cast):
    phone, gm = browsers.phone(cast.stair, "Isolde"), browsers.gm(cast.stair, "journal")
    phone.get_by_role("link", name="My sheet").click()
    notes = [phone.get_by_label("Notes"), gm.get_by_label("Note", exact=True)]
    for note in notes:
        note.press_sequentially("The door is")
        note.press("Home")
    for turn in (1, 2, 3):
        cast.stair.turn()
        expect(phone.get_by_role("banner").get_by_text(f"Turn {turn}")).to_be_visible()
        expect(gm.get_by_text(f"Turn {turn} ·")).to_be_visible()
    for page, note in zip((phone, gm), notes, strict=True):
        expect(note).to_be_focused()
        page.keyboard.type("NB ")
        expect(note).to_have_value("NB The door is")
    press(phone, "Save notes")
    assert cast.stair.character("Isolde").notes == "NB The door is"


def test_an_expired_sign_in_goes_to_the_sign_in_page_whole(browsers, cast):
    gm = browsers.gm(cast.stair)
    Session.objects.all().delete()
    cast.stair.act(turns.next_turn, "turn")
    expect(gm.get_by_role("heading", name="Sign in")).to_be_visible()
    assert "/sign-in/" in gm.url
    expect(gm.locator("#live")).to_have_count(0)


def test_a_players_edit_shows_at_once_blocks_undo_by_name_and_can_be_undone(browsers, cast):
    gm, phone = browsers.gm(cast.stair), browsers.phone(cast.stair, "Isolde")
    cast.stair.turn("223")
    change(cast.stair, victim=cast.stair.character("Isolde").pk)
    phone.get_by_role("link", name="My sheet").click()
    press(phone, "Guard −1")
    expect(gm.get_by_role("button", name="Isolde: Guard 2")).to_be_visible()
    press(gm, "Undo")
    expect(gm.locator("dialog")).to_contain_text("Isolde’s Guard, by Isolde’s player")
    press(gm, "Undo that first")
    expect(phone.get_by_text("Guard 3")).to_be_attached()


def test_a_players_breather_choice_fills_the_gms_open_form(browsers, cast):
    gm, phone = browsers.gm(cast.stair), browsers.phone(cast.stair, "Isolde")
    press(gm, "Rest")
    in_dialog(gm, "Bram: ration").select_option(label="Bram’s Rations (3)")
    phone.get_by_role("link", name="My sheet").click()
    press(phone, "Plan breather")
    in_dialog(phone, "Ration").select_option(label="Tam’s Rations (3)")
    press(phone, "Tell the GM")
    for name, ration in (("Isolde", "Tam’s Rations (3)"), ("Bram", "Bram’s Rations (3)")):
        expect(in_dialog(gm, f"{name}: ration").locator("option:checked")).to_have_text(ration)


def test_a_removed_seats_open_page_stops_at_once(browsers, cast):
    browsers.failed_loads_allowed = True
    gm, phone = browsers.gm(cast.stair), browsers.phone(cast.stair, "Isolde")
    press(gm, "Invite")
    press(gm, "Remove Isolde’s player")
    expect(phone.get_by_text("your seat may have been removed")).to_be_visible()


def test_six_characters_and_the_last_roll_fit_on_one_phone_screen(browsers, cast):
    table = cast.stair
    for name in ("Oswin", "Pell"):
        table.act(characters.create, name=name, kit=True)
    table.do("light", table.item("Bram", "Torches"))
    table.do("mishap", table.item("Bram", "Shield"))
    fear_the_dark(table)
    table.do("pool", pool=5)
    table.turn("2 2 3 3 4 5")
    phone = browsers.phone(table, "Pell")
    bottom = phone.get_by_role("navigation").bounding_box()["y"]
    last = phone.get_by_role("link", name="Pell you").bounding_box()
    assert last["y"] + last["height"] <= bottom < PHONE["viewport"]["height"]
    expect(phone.get_by_text("Pell is now")).to_be_in_viewport(ratio=1)


def test_a_cold_party_page_is_at_most_65_kb_in_8_requests(browsers, cast):
    for name in ("Oswin", "Pell"):
        cast.stair.act(characters.create, name=name, kit=True)
    cast.stair.turn("333")
    seated = browsers.phone(cast.stair, "Isolde")
    page = browsers.page(PHONE, storage_state=seated.context.storage_state())
    network, requests, sizes = page.context.new_cdp_session(page), [], []
    network.send("Network.enable")
    network.on("Network.requestWillBeSent", lambda sent: requests.append(sent["request"]["url"]))
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    with page.expect_response("**/stream/"):
        page.goto(seated.url)
    page.evaluate("document.fonts.ready")
    # A phone's browser fetches the manifest too. A headless one must be asked to.
    network.send("Page.getAppManifest")
    settle(page)
    fetched = [url for url in requests if not url.startswith("data:")]
    print(f"{len(fetched)} requests, {sum(sizes)} bytes")
    assert len(fetched) <= 8
    assert 30_000 < sum(sizes) <= 65_000


def test_a_page_that_outlives_an_upgrade_loads_again_and_keeps_what_was_typed(browsers, cast):
    phone = browsers.phone(cast.stair, "Isolde")

    def from_a_later_release(route):
        response = route.fetch(
            url=route.request.url.replace(HOST, "127.0.0.1"), headers=route.request.all_headers()
        )
        route.fulfill(
            response=response, body=response.text().replace('data-release="', 'data-release="9')
        )

    phone.get_by_role("link", name="My sheet").click()
    phone.get_by_label("Notes").first.fill("Half a thought")
    phone.route("**/sheet/", from_a_later_release, times=1)
    with phone.expect_event("load"):
        cast.stair.turn()
    expect(phone.get_by_label("Notes").first).to_have_value("Half a thought")
