from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, assert_no_sideways_scroll, press


def test_a_campaign_is_handed_over_and_its_new_owners_account_closed_and_deleted(browsers, cast):
    assert cast.rival
    cast.stair.do("add-gm", user="rival")
    page = browsers.gm(cast.stair, "settings")
    press(page, "Make owner")
    press(page, "Hand it over")
    expect(page.get_by_role("listitem").filter(has_text="rival")).to_contain_text("rival owner")

    page.goto("/account/invitations/")
    page.get_by_role("link", name="Close or delete rival").click()
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_role("button", name="Close the account").click()
    expect(page.get_by_role("button", name="Reopen rival")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Delete rival").click()
    expect(page.get_by_role("combobox")).to_have_count(3)
    for fate in page.get_by_role("combobox").all():
        fate.select_option(label="Give it to gm")
    page.get_by_label("to confirm").fill("rival")
    page.get_by_role("button", name="Delete the account").click()
    expect(page.get_by_text("rival’s account is deleted.")).to_be_visible()
    assert cast.stair.campaign.owner == cast.user
