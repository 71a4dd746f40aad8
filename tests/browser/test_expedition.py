import pytest
from playwright.sync_api import expect

from campaigns.actions.party import characters
from campaigns.models import Character
from tests.browser.pages import assert_accessible, in_dialog, next_turn, press, settle
from tests.cast import PASSWORD


def turn(page, number):
    expect(page.get_by_role("heading", name=f"Turn {number}", exact=True)).to_be_visible()


@pytest.mark.postgresql
def test_a_gm_sets_up_plays_takes_a_breather_and_undoes(browsers, server):
    page = browsers.page()
    page.goto(server.setup_path())
    assert_accessible(page)
    page.get_by_label("Username").fill("gm")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="The Drowned Stair").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("I roll my own dice").check()
    press(page, "Save settings")
    page.get_by_role("link", name="Expedition").click()

    next_turn(page, "1 3 3")
    expect(page.get_by_text("held off")).to_be_visible()
    next_turn(page, "2,3,7,4")
    expect(page.get_by_role("alert").filter(has_text="not “7”")).to_be_visible()
    expect(page.get_by_label("Dice rolled")).to_have_value("2,3,7,4")
    next_turn(page, "2245")
    turn(page, 2)
    expect(page.get_by_label("Dice rolled")).to_have_value("")

    press(page, "Change", exact=True)
    in_dialog(page, "Victim").select_option(label="Wren")
    assert_accessible(page)
    press(page, "Replay the turn")
    expect(page.get_by_text("Wren loses 2 Guard: 4 → 2.").first).to_be_visible()
    assert_accessible(page)

    press(page, "Rest")
    expect(in_dialog(page, "Wren: ration").locator("option:checked")).to_contain_text("Wren’s")
    in_dialog(page, "Wren: 1d6 rolled").fill("5")
    in_dialog(page, "Dice rolled").fill("123")
    assert_accessible(page)
    press(page, "Take the breather")
    expect(page.get_by_text("Wren eats: Guard 2 → 5.").first).to_be_visible()

    press(page, "Undo the breather")
    turn(page, 2)
    assert Character.objects.get(name="Wren").guard == 2
    press(page, "Redo the breather")
    turn(page, 3)


def test_the_n_key_passes_a_turn_from_the_dice_field_too_but_not_held_down(browsers, cast):
    page, posts = browsers.gm(cast.stair), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    button = page.get_by_role("button", name="Next turn")
    page.get_by_label("Dice rolled").fill("234")
    page.keyboard.down("n")
    turn(page, 1)
    expect(button).to_be_enabled()
    page.keyboard.down("n")
    page.keyboard.up("n")
    page.get_by_text("More", exact=True).click()
    press(page, "Write a note")
    page.keyboard.press("n")
    settle(page)
    assert len(posts) == 1
    assert cast.stair.expedition.rolls.get().faces == [2, 3, 4]


def test_quick_taps_on_a_stepper_all_count(browsers, cast):
    page = browsers.gm(cast.stair)
    press(page, "Bram: Guard")
    page.evaluate("""() => {
        for (let n = 0; n < 3; n++) document.querySelector('[aria-label="Guard −1"]').click();
    }""")
    expect(page.locator("#live").get_by_role("button", name="Bram: Guard 3")).to_be_attached()


def test_ten_items_take_ten_taps(browsers, cast):
    page = browsers.gm(cast.stair, "party")
    press(page, "Add a character")
    in_dialog(page, "Name").fill("Pell")
    in_dialog(page, "starting kit").uncheck()
    press(page, "Add", exact=True)
    press(page, "Pell: Guard")
    press(page, "Add gear")
    gear = "Sword Shield Rations Torches Crowbar Chalk Knife Lantern Bedroll Rations".split()  # noqa: SIM905
    for name in gear:
        press(page, name, exact=True)
    expect(page.locator("dialog").get_by_text("10 of 10 slots")).to_be_visible()
    press(page, "Sling")
    expect(page.locator("dialog").get_by_text("Pell has no room for Sling")).to_be_visible()


def test_six_characters_show_their_guard_and_load_without_scrolling(browsers, cast):
    for name in ("Oswin", "Pell"):
        cast.stair.act(characters.create, name=name, slots=20)
    cast.stair.act(characters.edit, cast.stair.character("Bram").pk, slots=20)
    page = browsers.gm(cast.stair)
    next_turn(page, "333")
    for name in ("Bram", "Isolde", "Tam", "Wren", "Oswin", "Pell"):
        expect(page.get_by_role("button", name=f"{name}: Guard")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Change").last).to_be_in_viewport(ratio=1)


def test_a_run_of_empty_slots_is_one_line(browsers, cast):
    page = browsers.gm(cast.stair)
    lines = page.get_by_role("list", name="Tam’s slots").get_by_role("listitem")
    expect(lines).to_have_count(10)
    expect(lines.nth(8)).to_have_text("9 free ×2", use_inner_text=True)
    expect(lines.nth(9)).to_have_text("11 free ×4 in Backpack", use_inner_text=True)


def test_escape_asks_before_it_loses_a_note(browsers, cast):
    page, asked = browsers.gm(cast.stair), []
    page.on("dialog", lambda question: asked.append(question.message))
    page.get_by_text("More").click()
    press(page, "Write a note")
    page.keyboard.type("The door is")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
    assert asked == ["Close this, and lose what you have written?"]
