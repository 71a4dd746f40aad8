"""A dialog's life: refused, followed, corrected and closed."""

from playwright.sync_api import expect

from campaigns.models import ScoreRoll
from tests.browser.pages import in_dialog, press, settle
from tests.campaigns.fights.helpers import bring
from tests.campaigns.helpers import start_score


def test_a_dialog_that_was_refused_and_then_worked_leaves_nothing_unsaved(browsers, cast):
    page = browsers.gm(cast.stair)
    press(page, "Roll…")
    in_dialog(page, "Any dice").fill("2d6 1")
    press(page, "Roll", exact=True)
    expect(page.locator("dialog .errorlist")).to_be_visible()
    cast.isolde.do("dice", expression="d20")
    expect(page.locator("#feed")).to_contain_text("Isolde rolls")
    expect(in_dialog(page, "Any dice")).to_have_value("2d6 1")
    in_dialog(page, "Any dice").fill("2d6+1")
    press(page, "Roll", exact=True)
    expect(page.locator("#feed")).to_contain_text("The GM rolls 2d6+1")
    page.reload()
    expect(page.locator("#drafts")).to_be_empty()


def test_a_refused_roll_goes_on_following_the_game(browsers, cast):
    start_score(cast.haul)
    page = browsers.phone(cast.haul, "Vega")
    press(page, "Sway 2")
    in_dialog(page, "Dice rolled").fill("9 9")
    press(page, "Roll 2")
    expect(page.locator("dialog .errorlist")).to_be_visible()
    cast.haul.do("stakes", position="desperate")
    expect(in_dialog(page, "Desperate")).to_be_checked()
    expect(in_dialog(page, "Dice rolled")).to_have_value("9 9")
    in_dialog(page, "Dice rolled").fill("4 4")
    press(page, "Roll 2")
    assert ScoreRoll.objects.get().position == "desperate"


def test_how_an_attack_is_made_goes_with_its_weapon(browsers, cast):
    bring(cast.stair)
    cast.stair.do("fight")
    page = browsers.gm(cast.stair)
    page.get_by_label("Bram’s Warhammer").check()
    page.get_by_label("Enhanced").check()
    page.get_by_label("Your damage die").fill("7")
    page.get_by_label("Tam’s Spear").check()
    settle(page)
    expect(page.get_by_label("Enhanced")).not_to_be_checked()
    expect(page.get_by_label("Your damage die")).to_have_value("")
    cast.stair.do("mishap", cast.stair.item("Tam", "Spear"))
    expect(page.get_by_label("Tam’s Spear")).to_be_disabled()
    expect(page.get_by_label("Tam’s Spear")).not_to_be_checked()
