import pytest
from playwright.sync_api import expect

from campaigns.actions.crew import crews
from campaigns.actions.party import characters
from tests.browser.pages import assert_accessible, delay, in_dialog, press, settle, tap
from tests.browser.test_every_page import check, check_with_dialogs
from tests.campaigns.crew.helpers import clock, member, score_under, stress
from tests.campaigns.helpers import start_score, tracks

NAMES = ("Okonkwo", "Vega", "Halloran", "Sable")


def roll(page, faces, dice):
    """The button names the pool once the server has worked it out."""
    in_dialog(page, "Dice rolled").fill(faces)
    press(page, f"Roll {dice}")
    expect(page.locator("dialog")).to_be_hidden()


def act(phone, action, faces):
    press(phone, action)
    roll(phone, faces, len(faces))


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


@pytest.mark.postgresql
def test_four_players_play_a_whole_score_and_its_downtime_from_their_phones(browsers, cast):
    table = cast.haul
    table.act(characters.create, name="Imre", ratings=[0, 0, 2, 1, 0, 1, 0, 1, 1, 0, 1, 1])
    gm = browsers.gm(table)
    okonkwo, vega, halloran, sable = (browsers.phone(table, name) for name in NAMES)
    press(gm, "Start Score")
    press(gm, "Start Score")
    press(halloran, "Engagement")
    roll(halloran, "2", "1 die")
    shows(sable, "The next roll is desperate")

    act(sable, "Hack 3", "421")
    shows(vega, "Sable’s Hack succeeds, at a cost.")
    press(gm, "Tick 2 Open the vault")
    shows(okonkwo, "2 of 6")

    # The GM sets the position while a player is deciding.
    press(vega, "Sway 2")
    in_dialog(vega, "Push +1d").check()
    press(gm, "Controlled")
    expect(in_dialog(vega, "Controlled")).to_be_checked()
    roll(vega, "611", 3)

    press(okonkwo, "Rig 3")
    in_dialog(okonkwo, "Assist").select_option(label="Halloran +1d")
    roll(okonkwo, "1123", 4)
    shows(gm, "Okonkwo’s Rig fails.")
    for offer in ("Tick 2 Dock security wakes", "+1 Friction", "Harm level 2"):
        press(gm, offer)
    tap(gm.get_by_text("Follow up, or change").last)
    press(gm, "Burn 1")
    okonkwo.get_by_label("Okonkwo’s level 2 harm").fill("Burned hand")
    press(okonkwo, "Keep it")
    press(okonkwo, "Resist")
    in_dialog(okonkwo, "Prowess 3").check()
    roll(okonkwo, "521", 3)

    press(halloran, "Group")
    in_dialog(halloran, "Okonkwo 1").check()
    halloran.get_by_text("Dice rolled at the table").click()
    in_dialog(halloran, "Okonkwo: 1 die").fill("2")
    in_dialog(halloran, "Halloran: 3 dice").fill("661")
    press(halloran, "Roll for everyone")
    shows(sable, "Halloran’s group Helm, with Okonkwo, is a critical success.")
    for phone, action, faces in (
        (halloran, "Mark 2", "51"),
        (vega, "Judge 2", "33"),
        (sable, "Study 2", "64"),
    ):
        act(phone, action, faces)

    # The GM's own roll is two taps, and lets go of its Action.
    shows(gm, "Sable’s Study succeeds.")
    tap(gm.get_by_label("Imre: Mark"))
    expect(gm.get_by_role("button", name="Roll 2 dice")).to_be_visible()
    gm.evaluate("scrollTo(0, 0)")
    for part in (
        gm.get_by_label("The roster"),
        gm.get_by_label("Results"),
        gm.locator(".score-clocks"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    assert_accessible(gm)
    gm.keyboard.press("r")
    shows(vega, "Imre’s Mark")
    expect(gm.get_by_label("Imre: Mark")).not_to_be_checked()
    assert stress(table, *NAMES) == [4, 7, 2, 1]
    assert member(table, "Okonkwo").harm == ((1, "Burned hand"),)

    press(gm, "End Score")
    expect(gm.get_by_role("region", name="What happened")).to_contain_text("Burned hand")
    in_dialog(gm, "Major (").check()
    in_dialog(gm, "Keep Open the vault").check()
    expect(gm.locator("dialog")).to_contain_text("= 3 Friction")
    press(gm, "End Score")
    for phone, deed, faces, button in (
        (vega, "Indulge a vice", "55", "Indulge"),
        (sable, "Reduce Friction", "411", "Reduce Friction"),
    ):
        press(phone, deed)
        in_dialog(phone, "Dice rolled").fill(faces)
        press(phone, button)
    shows(gm, "Friction 3 → 1")
    press(gm, "End Downtime")
    press(gm, "End Downtime")
    expect(okonkwo.locator("header")).to_contain_text("Between Scores")
    assert (tracks(table), stress(table, "Vega"), clock(table).archived) == ((0, 0), [2], False)


def test_the_gms_half_made_roll_outlasts_a_players_roll_and_a_refusal(browsers, cast):
    start_score(cast.haul)
    gm, phone = browsers.gm(cast.haul), browsers.phone(cast.haul, "Vega")
    delay(gm, 200)
    gm.get_by_label("Sable: Hack").click()
    gm.get_by_label("Bargain +1d").check()
    gm.get_by_label("The bargain’s price").fill("Seen on cam")
    gm.get_by_label("Dice rolled").fill("123")
    act(phone, "Sway 2", "61")
    shows(gm, "Vega’s Sway succeeds.")
    press(gm, "Roll 4 dice")
    expect(gm.locator("#notice")).to_contain_text("4 dice")
    gm.get_by_label("Dice rolled").fill("1234")
    gm.get_by_role("button", name="Roll 4 dice").dblclick(delay=80)
    shows(phone, "Sable takes a devil’s bargain: Seen on cam.")
    settle(gm)
    assert cast.haul.campaign.entries.latest("id").label == "Sable’s roll"
    assert cast.haul.crew.rolls.count() == 2
    expect(gm.locator("#drafts")).to_be_empty()

    gm.get_by_role("radio", name="Resist", exact=True).click()
    expect(gm.get_by_label("Insight 2")).to_be_checked()
    act(phone, "Judge 2", "61")
    shows(gm, "Vega’s Judge succeeds.")
    gm.get_by_label("Resolve 1").check()
    expect(gm.get_by_role("button", name="Roll 1 die")).to_be_visible()
    gm.get_by_label("Sable: Study").click()
    gm.get_by_label("Action", exact=True).select_option(label="Helm 0")
    expect(gm.get_by_role("heading", name="Sable rolls Helm")).to_be_visible()
    assert_accessible(gm, "color-contrast")
    gm.get_by_text("Cancel", exact=True).click()
    shows(gm, "The next roll, here or on a phone, is:")


def test_the_pages_of_a_score(browsers, cast):
    table = cast.haul
    score_under(table, "Science", "annoyance")
    table.act(crews.correct, "set-up", friction=2)
    table.do("reveal-friction")
    table.do("add-score-clock", name="The alarm", segments=4, filled=1, veiled="on")
    table.do("copy-friction-table")
    gm, phone = browsers.gm(table), browsers.phone(table, "Sable")
    act(phone, "Hack 3", "123")
    check_with_dialogs(gm, table.url("crew"), "Fortune", "Vega", "Add or edit a clock", "End Score")
    check_with_dialogs(gm, table.url("friction-table"), "Edit Science")
    check_with_dialogs(phone, phone.url, "Hack 3")
    phone.goto(f"/display/{table.campaign.display_token}/")
    check(phone)


def test_the_gm_types_a_harms_name_straight_after_dealing_it(browsers, cast):
    table = cast.haul
    start_score(table)
    gm = browsers.gm(table)
    act(phone := browsers.phone(table, "Vega"), "Sway 2", "11")
    press(gm, "Harm level 2")
    expect(gm.get_by_label("Vega’s level 2 harm")).to_be_focused()
    gm.keyboard.type("Broken ribs\n")
    shows(gm, "2 · Broken ribs")
    assert member(table, "Vega").harm == ((2, "Broken ribs"),)

    for level in (2, 3):
        act(phone, "Sway 2", "11")
        press(gm, "Harm level 2")
        expect(gm.get_by_label(f"Vega’s level {level} harm")).to_be_focused()
