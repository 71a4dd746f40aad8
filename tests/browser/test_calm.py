"""The play pages of the samples stay quiet."""

from playwright.sync_api import expect

from campaigns.actions import samples
from campaigns.models import Campaign
from tests.browser.pages import controls, press
from tests.campaigns.helpers import operation, start_score
from tests.cast import Table, signed_in

MOST = 45


def test_the_first_screen_of_each_play_page_has_few_controls(browsers, transactional_db):
    client, user = signed_in("newcomer")
    samples.create(user)
    stair, haul = (Table(client, each) for each in Campaign.objects.order_by("-name")[::-1])
    page, counts = browsers.gm(stair), {}

    def count(name, table, route):
        page.goto(table.url(route))
        counts[name] = len(controls(page))

    count("expedition", stair, "expedition")
    count("party", stair, "party")
    stair.turn("3 3 2")
    count("after a mishap", stair, "expedition")
    stair.do("bring", name="Ghoul", number="3", revealed="on")
    count("encounter", stair, "expedition")
    stair.do("fight")
    count("fight", stair, "expedition")
    stair.do("end")
    count("town", stair, "expedition")
    count("between Scores", haul, "crew")
    start_score(haul)
    count("Score", haul, "crew")
    haul.do("end-score", magnitude="major", reduction=0)
    count("Downtime", haul, "crew")
    haul.do("end-downtime", operation=operation())
    count("Friction event", haul, "crew")
    assert {name: n for name, n in counts.items() if not 15 < n <= MOST} == {}, counts


def test_more_has_seven_items_at_most(browsers, cast):
    for table in (cast.stair, cast.haul):
        page = browsers.gm(table)
        page.get_by_text("More", exact=True).click()
        assert 3 < page.locator("#more").get_by_role("button").count() <= 7


def test_dice_fields_show_only_to_a_gm_who_rolls_their_own(browsers, cast):
    Campaign.objects.update(types_dice=False)
    page = browsers.gm(cast.stair)
    expect(page.get_by_label("Dice rolled")).to_be_hidden()
    press(page, "Rest")
    expect(page.locator("dialog [inputmode=numeric]:visible")).to_have_count(0)
    page.goto(cast.stair.url("settings"))
    page.get_by_label("I roll my own dice").check()
    press(page, "Save settings")
    page.goto(cast.stair.url("expedition"))
    expect(page.get_by_label("Dice rolled")).to_be_visible()
