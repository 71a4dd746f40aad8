"""The play pages of the samples stay quiet."""

from playwright.sync_api import expect

from campaigns.actions import samples
from campaigns.models import Campaign
from tests.browser.pages import assert_accessible, controls, press
from tests.campaigns.crew.helpers import clock, roll, stress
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
    roll(haul, "Vega", "Sway", "21")
    count("a failed roll, with all that can follow it", haul, "crew")
    haul.undo()
    haul.do("stakes", position="desperate")
    roll(haul.join("Vega"), "Vega", "Sway", "21")
    count("the same from a phone", haul, "crew")
    phones = {name: haul.join(name) for name in ("Okonkwo", "Halloran", "Sable")}
    roll(phones["Sable"], "Sable", "Hack", "421")
    count("two at once, with everyone on a phone", haul, "crew")
    haul.do("end-score", magnitude="major", reduction=0)
    count("Downtime", haul, "crew")
    haul.do("end-downtime", operation=operation())
    count("Friction event", haul, "crew")
    assert {name: n for name, n in counts.items() if not 15 < n <= MOST} == {}, counts


def taps(page, *names):
    """Each name is one tap, after which no dialog is left open."""
    for name in names:
        press(page, name)
    expect(page.locator("dialog")).to_be_hidden()


def test_common_acts_with_gear_take_two_taps(browsers, cast):
    table, page = cast.stair, browsers.gm(cast.stair)
    for thing, button in (("Crowbar", "Wren"), ("Shield", "Ground"), ("Rations", "Use")):
        press(page, "Bram:")
        line = page.locator("dialog li", has_text=thing)
        line.hover()
        line.get_by_role("button", name=button).click()
        expect(page.locator("dialog")).to_be_hidden()
    assert (table.item("Wren", "Crowbar").character.name, table.item(None, "Shield").spot) == (
        "Wren",
        "ground",
    )
    assert table.item("Bram", "Rations").uses == 2


def test_common_acts_of_a_score_take_few_taps(browsers, cast):
    start_score(table := cast.haul)
    page = browsers.gm(table)
    taps(page, "Vega’s stress +1")
    taps(page, "Open the vault")
    assert (stress(table, "Vega"), clock(table).filled) == ([6], 1)
    taps(page, "Okonkwo", "Judge 0", "Roll 2")
    assert "Okonkwo’s Judge" in table.told()[0]

    page.get_by_label("Sable: Study").click()
    press(page, "Group action")
    page.locator("dialog").get_by_label("Vega 0").check()
    taps(page, "Roll for everyone")
    assert "Sable’s group Study, with Vega" in table.told()[0]
    expect(page.get_by_label("Sable: Study")).not_to_be_checked()


def test_an_older_rolls_follow_ups_unfold_and_stay_so(browsers, cast):
    start_score(table := cast.haul)
    roll(table, "Okonkwo", "Rig", "421")
    roll(table, "Sable", "Hack", "421")
    page = browsers.gm(table)
    page.get_by_text("Follow up, or change").click()
    roll(cast.vega, "Vega", "Sway", "66")
    expect(page.get_by_label("Results")).to_contain_text("Vega’s Sway")
    page.locator("details[open]").get_by_role("button", name="Tick 2 Open the vault").click()
    expect(page.locator(".score-clocks")).to_contain_text("2 of 6")
    assert_accessible(page)


def test_the_gm_undoes_a_players_roll_from_its_change(browsers, cast):
    start_score(cast.haul)
    roll(cast.vega, "Vega", "Sway", "21")
    taps(page := browsers.gm(cast.haul), "Change", "Undo this roll")
    expect(page.get_by_label("Results")).not_to_contain_text("Sway")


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
