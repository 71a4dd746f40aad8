from playwright.sync_api import expect

from tests.browser.pages import press, settle


def test_the_odds_follow_each_choice_by_keyboard_and_the_rules_are_played_by(browsers, cast):
    page = browsers.gm(cast.stair, "rules")
    ours = page.locator("#headlines tbody b").first
    before = ours.inner_text()
    page.get_by_label("Dice for a match").focus()
    page.keyboard.press("ArrowDown")
    expect(ours).not_to_have_text(before)
    settle(page)
    expect(page.get_by_label("Dice for a match")).to_be_focused()
    assert cast.stair.campaign.rules.pool is None
    press(page, "Play by these rules")
    expect(page.get_by_text("In play: Third draft.")).to_be_visible()
    assert cast.stair.campaign.rules.pool.match == 3
