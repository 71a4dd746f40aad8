from playwright.sync_api import expect

from tests.browser.pages import PHONE, in_dialog, press
from tests.browser.test_every_page import check
from tests.browser.test_taps import middle, touch


def words(page):
    terms = page.get_by_role("dialog", name="The words here").get_by_role("term")
    expect(terms.first).to_be_visible()
    return set(terms.all_inner_texts())


def test_the_question_mark_lists_the_keys_and_explains_the_words_of_that_page(browsers, cast):
    cast.stair.turn("5 5 2")
    page = browsers.gm(cast.stair)
    page.keyboard.press("?")
    assert words(page) >= {"Spoor", "Encounter", "Peril, safety"}
    assert "Entropy" not in words(page)
    keys = page.get_by_role("list", name="Keys").get_by_role("listitem")
    expect(keys).to_have_text(
        ["/ Search", "? Words and keys", "N Next turn", "B Rest", "R Roll…", "Esc Close"]
    )
    check(page)
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    expect(page.get_by_role("button", name="Take the breather")).to_be_visible()


def test_a_phone_has_its_words_explained_in_a_tap(browsers, cast):
    page = browsers.phone(cast.haul, "Vega")
    press(page, "Words and keys")
    assert words(page) >= {"Friction", "Entropy", "Tier"}
    assert "Spoor" not in words(page)


def test_a_dialogs_words_are_explained_over_it_and_what_is_typed_stays(browsers, cast):
    page = browsers.gm(cast.stair, device=PHONE)
    press(page, "Bram: Guard")
    typed = in_dialog(page, "Damage", exact=True)
    typed.fill("2")
    touch(page, middle(page.get_by_role("dialog").get_by_label("Words and keys")), 0.2)
    assert words(page) >= {"Guard", "Save"}
    assert "Pool" not in words(page)
    cast.stair.turn("1 2 3")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(1)
    expect(typed).to_have_value("2")
