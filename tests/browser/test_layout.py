"""Nothing is cut off or covered, and typing does not keep the line busy."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, press, settle
from tests.campaigns.helpers import run_score

CUT_OFF = """() => {
    const pen = document.createElement("canvas").getContext("2d");
    return [...document.querySelectorAll("select")].filter((select) => {
        const style = getComputedStyle(select), text = select.selectedOptions[0]?.text ?? "";
        const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
        const room = select.clientWidth - padding;
        pen.font = style.font;
        return select.checkVisibility() && pen.measureText(text).width > room + 1;
    }).map((select) => select.selectedOptions[0].text);
}"""


@pytest.mark.parametrize("width", [360, 1263])
def test_no_select_cuts_off_its_choice(browsers, cast, width):
    page = browsers.gm(cast.haul, device={"viewport": {"width": width, "height": 720}})
    assert page.evaluate(CUT_OFF) == []
    run_score(cast.haul)
    for table, route in ((cast.haul, "crew"), (cast.stair, "expedition"), (cast.stair, "journal")):
        page.goto(table.url(route))
        assert page.locator("select").count()
        assert page.evaluate(CUT_OFF) == [], route


def test_a_refusal_on_a_phone_does_not_cover_the_button_that_was_tapped(browsers, cast):
    browsers.failed_loads_allowed = True
    page = browsers.phone(cast.stair, "Isolde")
    page.goto(f"{page.url.removesuffix('sheet/')}sheet/")
    page.route("**/notes/", lambda route: route.fulfill(status=500))
    save, notice = page.get_by_role("button", name="Save notes"), page.locator("#notice")
    save.evaluate("(button) => button.scrollIntoView({block: 'center'})")
    press(page, "Save notes")
    expect(notice).to_contain_text("That failed")
    button, over = save.bounding_box(), notice.bounding_box()
    assert over["y"] + over["height"] < button["y"] or over["y"] > button["y"] + button["height"]


def test_typing_something_else_in_downtime_sends_nothing(browsers, cast):
    run_score(cast.haul)
    page = browsers.gm(cast.haul, "crew", device=PHONE)
    press(page, "Something else")
    before = len(browsers.requested)
    page.locator("dialog[open] [type=text]").first.press_sequentially("Visits her sister")
    page.wait_for_timeout(500)
    settle(page)
    assert browsers.requested[before:] == []


def test_on_a_tablet_each_save_stays_inside_its_button(browsers, cast):
    tablet = {"viewport": {"width": 1280, "height": 800}, "has_touch": True}
    page = browsers.gm(cast.stair, device=tablet)
    spill = page.locator(".saves button").evaluate_all(
        "(all) => all.map((each) => each.scrollWidth - each.clientWidth)"
    )
    assert set(spill) == {0}
