"""A double tap does one thing, and quick taps on different buttons all count."""

import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from campaigns.actions.party import timers
from campaigns.models import Seat
from tests.browser.pages import PHONE, delay, in_dialog, press, settle
from tests.campaigns.fights.helpers import bring

GAPS = (0.05, 0.2, 0.4)


def middle(target):
    target.hover()
    expect(target).to_be_enabled()
    box = target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def click(page, spots, gap):
    """Each click carries its own time, as a mouse's does, so a busy machine changes nothing."""
    mouse, start = page.context.new_cdp_session(page), time.time()
    for number, spot in enumerate(spots):
        at = start + number * gap
        time.sleep(max(0, at - time.time()))
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
            mouse.send("Input.dispatchMouseEvent", event | spot)
    page.wait_for_load_state()
    settle(page)


def touch(page, spot, gap):
    """Twice, and as with a thumb the second lands a little off."""
    screen, start = page.context.new_cdp_session(page), time.time()
    for number in range(2):
        at, point = start + number * gap, {axis: spot[axis] + 5 * number for axis in "xy"}
        time.sleep(max(0, at - time.time()))
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            screen.send("Input.dispatchTouchEvent", event)


def double(page, target, gap):
    click(page, [middle(target)] * 2, gap)


def button(page, name):
    return page.get_by_role("button", name=name).first


@contextmanager
def posting(page, count):
    posts = []

    def note(request):
        posts.extend([request.url] * (request.method == "POST"))

    page.on("request", note)
    yield
    page.remove_listener("request", note)
    assert len(posts) == count, posts


@pytest.mark.parametrize("latency", [0, 300])
def test_a_double_click_does_one_thing_on_every_kind_of_button(browsers, cast, latency):
    table = cast.stair
    for name in "ABCD":
        table.act(timers.start, name, 9999)
        table.join()
    table.do("add-conditions", table.character("Bram"), conditions="Cold, Damp, Lost, Sore")
    page = browsers.gm(table)
    delay(page, latency)

    def each_does_one(name, gaps=GAPS):
        for gap in gaps:
            with posting(page, 1):
                double(page, button(page, name), gap)

    each_does_one("Stop ")
    press(page, "Bram: Guard")
    each_does_one("Clear ", GAPS[1:])
    page.keyboard.press("Escape")
    double(page, button(page, "Invite"), 0.4)
    each_does_one("Remove", GAPS[1:])
    page.keyboard.press("Escape")
    page.get_by_label("Dice rolled").fill("234")
    each_does_one("Next turn", [0.4])
    double(page, button(page, "Encounter"), 0.2)
    each_does_one("Roll one", [0.2])
    press(page, "Bram: Guard")
    press(page, "Torches 3 left")
    each_does_one("Spend a use", [0.4])
    expect(page.locator("dialog")).to_be_hidden()
    page.goto(table.url("journal"))
    each_does_one("Undo", [0.2, 0.4])

    page.goto("/account/invitations/")
    each_does_one("Invite a GM", GAPS[:2])
    with posting(page, 1):
        double(page, page.locator("form[action*=withdraw] button").first, 0.4)


@pytest.mark.parametrize("latency", [0, 300])
def test_a_double_tap_on_a_phone_strikes_saves_and_spends_once(browsers, cast, latency):
    table = cast.stair
    bring(table, line="99 Guard, STR 9, DEX 10, WIL 7, clapper (d6)")
    table.do("fight")
    page = browsers.phone(table, "Tam")
    delay(page, latency)

    def does_one(name, gap):
        with posting(page, 1):
            spot = middle(button(page, name))
            with page.expect_response(lambda answer: answer.request.method == "POST"):
                touch(page, spot, gap)
            settle(page)

    for gap in GAPS:
        page.locator("label.weapon", has_text="Spear").click()
        does_one("Strike Ringer 1", gap)
        does_one("DEX", gap)
    page.get_by_role("link", name="My sheet").click()
    press(page, "Rations")
    does_one("Spend a use", 0.3)
    assert table.item("Tam", "Rations").uses == 2


def test_quick_taps_on_different_buttons_all_count_on_a_slow_line(browsers, cast):
    table = cast.stair
    table.do("add-conditions", table.character("Bram"), conditions="Cold, Damp, Lost, Sore")
    page = browsers.gm(table)
    press(page, "Bram: Guard")
    delay(page, 1000)
    click(page, [middle(button(page, f"Clear {name}")) for name in ("Cold", "Damp", "Sore")], 0.1)
    expect(in_dialog(page, "Clear ")).to_have_count(1)
    assert table.character("Bram").conditions == ["Lost"]
    delay(page, 0)
    guard = table.character("Bram").guard
    for gap, steps in ((0.05, 1), (0.15, 2)):
        with posting(page, steps):
            double(page, button(page, "Guard −1"), gap)
    assert table.character("Bram").guard == guard - 3


def test_a_tap_outside_a_dialog_only_closes_it(browsers, cast):
    page = browsers.gm(cast.stair, device=PHONE)
    button(page, "Next turn").evaluate("(button) => button.scrollIntoView()")
    spot = middle(button(page, "Next turn"))
    page.get_by_text("Start a timer").dispatch_event("click")
    expect(page.locator("dialog")).to_be_visible()
    page.wait_for_timeout(600)
    assert page.locator("dialog").bounding_box()["y"] > spot["y"]
    with posting(page, 0):
        page.touchscreen.tap(**spot)
        expect(page.locator("dialog")).to_be_hidden()
        settle(page)


def test_a_double_tap_on_the_join_page_makes_one_seat(browsers, cast):
    page = browsers.page(PHONE)
    page.goto(f"/join/{cast.stair.campaign.invite_token}/")
    delay(page, 150)
    page.get_by_label("Or make a new character").fill("Pell")
    double(page, button(page, "Make"), 0.1)
    expect(page.get_by_role("heading", name="Pell")).to_be_visible()
    assert Seat.objects.get().character.name == "Pell"
