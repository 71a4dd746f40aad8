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


def test_a_face_that_a_larger_die_brings_outlasts_saving_a_condition(browsers, cast):
    page = browsers.gm(cast.stair, "rules")
    page.get_by_label("The die").select_option("8")
    page.get_by_label("Face 7").select_option("grind")
    settle(page)
    for button in ("Conditions", "Another"):
        press(page, button)
    page.locator("dialog").get_by_label("Name").fill("Soaked")
    page.locator("dialog").get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Undo")).to_contain_text("Soaked")
    expect(page.get_by_label("Face 7")).to_have_value("grind")
    press(page, "Play by these rules")
    expect(page.get_by_text("In play: Third draft.")).to_be_visible()
    assert cast.stair.campaign.rules.pool.faces[6] == "grind"
